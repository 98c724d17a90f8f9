global:
  scrape_interval: 5s

scrape_configs:
  - job_name: moonroom
    static_configs:
      - targets: ["east:9815", "west:9815"]
