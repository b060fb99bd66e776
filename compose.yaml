name: hearts

services:
  hearts:
    build: .
    env_file: .env
    environment:
      # These win over .env: the database must be in the volume, and a container's loopback
      # cannot be published.
      HEARTS_DATABASE: /data/hearts.db
      HEARTS_METRICS_HOST: 0.0.0.0
    # With HEARTS_METRICS_PORT=9464 in .env, this shows /health and /metrics to this machine alone.
    # ports: ["127.0.0.1:9464:9464"]
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 20s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: json-file
      options:
        max-size: 10m
        max-file: "3"

volumes:
  data:
