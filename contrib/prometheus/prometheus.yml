# Each host runs: hermit-console autostart enable --metrics-listen 0.0.0.0:8332
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - rules.yml

scrape_configs:
  - job_name: hermit-console
    static_configs:
      - targets: ["bot-1.example:8332", "bot-2.example:8332"]

alerting:
  alertmanagers:
    - static_configs:
        - targets: ["localhost:9093"]
