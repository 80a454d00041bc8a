# For a rented Linux server with a domain:
# PACNET_DOMAIN=pacnet.example.org docker compose -f deploy/compose.caddy.yaml up --detach --build
name: pacnet

services:
  # Both use the machine's own network, so that bans and limits see each visitor's real address.
  pacnet:
    extends:
      file: compose.yaml
      service: pacnet
    network_mode: host
    ports: !reset []
    environment:
      PACNET_PUBLIC_URL: https://${PACNET_DOMAIN:?set it to this server's domain}
      PACNET_PUBLIC_ADDRESS: ${PACNET_DOMAIN}
      PACNET_PROXY: 127.0.0.1

  caddy:
    image: caddy:2
    restart: unless-stopped
    network_mode: host
    environment:
      PACNET_DOMAIN: ${PACNET_DOMAIN}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    logging:
      driver: local

volumes:
  data:
  certificates:
