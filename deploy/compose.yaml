# In this folder: docker compose up --detach --build
name: charsmith

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    volumes:
      - data:/data
    restart: unless-stopped
    # The image's own check asks /health, on the container's loopback.
    healthcheck:
      interval: 30s
      retries: 3
    stop_grace_period: 30s
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  data:
