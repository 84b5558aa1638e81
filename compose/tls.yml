# The site and the gateway behind one TLS port. See "TLS on one port" in docs/deployment.md.

x-site-url: &site-url
  ARENA_SITE_URL: https://${ARENA_DOMAIN:?put the site's host name in .env}${ARENA_TLS_PORT:+:${ARENA_TLS_PORT}}

services:
  migrate:
    environment: *site-url

  arena:
    environment: *site-url

  site:
    environment:
      <<: *site-url
      ARENA_GATEWAY_URL: grpcs://${ARENA_DOMAIN}:${ARENA_TLS_PORT:-443}
      ARENA_PROXIES: "1"
    ports: !reset []

  gateway:
    ports: !reset []

  proxy:
    image: card-arena
    pull_policy: never
    restart: unless-stopped
    command: caddy run --config /etc/caddy/Caddyfile
    environment:
      ARENA_DOMAIN: ${ARENA_DOMAIN}
      ARENA_CERTIFICATE: ${ARENA_CERTIFICATE:-automatic}
      XDG_DATA_HOME: /certificates
      XDG_CONFIG_HOME: /tmp
    ports: ["${ARENA_TLS_IP:+${ARENA_TLS_IP}:}${ARENA_TLS_PORT:-443}:8443"]
    networks: [inner]
    volumes: [certificates:/certificates]
    # Caddy does not ping. This drops a client that acknowledges nothing for some 6 s, not 15 min.
    sysctls: {net.ipv4.tcp_retries2: 4}
    healthcheck:
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/8443"]
      interval: 5s
      start_period: 2m
    depends_on:
      passwords: {condition: service_completed_successfully}
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: json-file
      options: {max-size: 10m, max-file: "3"}

volumes:
  certificates:
