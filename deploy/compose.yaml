# docker compose -f deploy/compose.yaml up --detach --build
name: pacnet

services:
  pacnet:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    ports:
      - "28031:28031/tcp"
      - "28031:28031/udp"
    # Taken from your shell, or from a file deploy/.env. Any option can be added here.
    environment:
      PACNET_PUBLIC_ADDRESS: ${PACNET_PUBLIC_ADDRESS:-}
      PACNET_PASSWORD: ${PACNET_PASSWORD:-}
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 512m
    logging:
      driver: local

volumes:
  data:
