# promtool test rules rules.test.yml
evaluation_interval: 15s
rule_files:
  - rules.yml

tests:
  - interval: 1m
    input_series:
      # On a, the service is dead. On b, it runs and is unconnected. On c, it has never been started.
      - { series: 'hermit_service_up{instance="a", home="prod", adapter="feishu"}', values: 0x5 }
      - { series: 'hermit_service_up{instance="b", home="prod", adapter="feishu"}', values: 1x5 }
      - { series: 'hermit_service_up{instance="c", home="prod", adapter="feishu"}', values: 0x5 }
      - series: 'hermit_service_verdict{instance="c", home="prod", adapter="feishu", verdict="never-started"}'
        values: 1x5
      - { series: 'hermit_attention_items{instance="a", home="prod", kind="service"}', values: 1x5 }
      - { series: 'hermit_attention_items{instance="b", home="prod", kind="service"}', values: 1x5 }
      - { series: 'hermit_attention_items{instance="c", home="prod", kind="job"}', values: 2x5 }
      - { series: 'hermit_last_read_timestamp_seconds{instance="a", home="prod"}', values: 9x5 }
      - { series: 'hermit_last_read_timestamp_seconds{instance="b", home="prod"}', values: 9x5 }
      # On d, it is in a crash loop, and up at every other scrape.
      - { series: 'hermit_service_up{instance="d", home="prod", adapter="feishu"}', values: 1 0 1 0 1 0 }
      - series: 'hermit_service_verdict{instance="d", home="prod", adapter="feishu", verdict="crash-loop"}'
        values: 1x5
      - { series: 'hermit_attention_items{instance="d", home="prod", kind="service"}', values: 1x5 }
      - { series: 'hermit_last_read_timestamp_seconds{instance="d", home="prod"}', values: 9x5 }
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 4m
        exp_samples:
          - { labels: '{alertname="HermitServiceDown", instance="a"}', value: 1 }
          - { labels: '{alertname="HermitNeedsAttention", instance="b"}', value: 1 }
          - { labels: '{alertname="HermitNeedsAttention", instance="c"}', value: 1 }
          - { labels: '{alertname="HermitServiceDown", instance="d"}', value: 1 }

  - interval: 15s
    input_series:
      # On a, a restart is back within the grace. On b, it dies, is back for a while, and dies again.
      - { series: 'hermit_service_up{instance="a", home="prod", adapter="feishu"}', values: 0 0 0 1x40 }
      - { series: 'hermit_service_up{instance="b", home="prod", adapter="feishu"}', values: 0x4 1x4 0 1x30 }
      # On c, it is down and a job is overdue, under a mute that ends after three minutes.
      - { series: 'hermit_service_up{instance="c", home="prod", adapter="feishu"}', values: 0x40 }
      - { series: 'hermit_attention_items{instance="c", home="prod", kind="job"}', values: 1x40 }
      - { series: 'hermit_muted{instance="c", home="prod"}', values: 1x11 0x30 }
    promql_expr_test:
      - expr: count by (alertname, instance) (count_over_time(ALERTS{alertstate="firing"}[1h]))
        eval_time: 170s
        exp_samples:
          - { labels: '{alertname="HermitServiceDown", instance="b"}', value: 1 }
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 5m
        exp_samples:
          - { labels: '{alertname="HermitServiceDown", instance="b"}', value: 1 }
          - { labels: '{alertname="HermitServiceDown", instance="c"}', value: 1 }
          - { labels: '{alertname="HermitNeedsAttention", instance="c"}', value: 1 }
