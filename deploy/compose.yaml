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

# Without IPv6 here, Docker would relay IPv6 visitors from a private address of its own.
networks:
  default:
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd70:6163:6e65::/64

volumes:
  data:
