groups:
  - name: hermit-console
    rules:
      # A service in a crash loop is up at many a scrape, which would keep resetting the alerts' timers.
      - record: hermit:service_down
        expr: |
          1 + 0 * (
            hermit_service_up == 0
            or hermit_service_up and ignoring (verdict) hermit_service_verdict{verdict="crash-loop"}
          )

      - alert: HermitServiceDown
        expr: |
          hermit:service_down
          unless ignoring (verdict) hermit_service_verdict{verdict="never-started"}
          unless ignoring (adapter) hermit_muted == 1
        # The console's own grace: a restart takes less than this.
        for: 45s
        # A service that comes and goes is one alert. This needs Prometheus 2.42.
        keep_firing_for: 5m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.home }}/{{ $labels.adapter }} on {{ $labels.instance }} is not running, or keeps crashing."
          description: "Run hermit-console diagnose there for the cause and the next step."

      - alert: HermitNeedsAttention
        # A dead service has the alert above. Its item is left out, so that one fault gives one alert.
        expr: |
          (
            hermit_attention_items{kind!="service"} > 0
            or (
              hermit_attention_items{kind="service"}
              > ignoring (kind) (
                count without (adapter) (hermit:service_down)
                or ignoring (kind) 0 * hermit_last_read_timestamp_seconds
              )
            )
          )
          unless ignoring (kind) hermit_muted == 1
        for: 2m
        keep_firing_for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.home }} on {{ $labels.instance }} has {{ $value }} open {{ $labels.kind }} item(s)."
          description: "Run hermit-console status there for the cause and the next step."

      - alert: HermitConsoleUnreachable
        expr: up{job="hermit-console"} == 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "The console on {{ $labels.instance }} does not answer, so nothing is known of its bots."
