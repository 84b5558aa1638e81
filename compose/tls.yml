# The site and the gateway behind one TLS port. See "TLS on one port" in docs/operator/first-server.md.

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

  # A new volume takes its owner from the image that first mounts it, and Caddy's has no such user.
  passwords:
    volumes: [certificates:/certificates]

  proxy:
    image: caddy:2
    user: "10001:10001"
    restart: unless-stopped
    environment:
      ARENA_DOMAIN: ${ARENA_DOMAIN}
      ARENA_CERTIFICATE: ${ARENA_CERTIFICATE:-automatic}
      XDG_DATA_HOME: /certificates
      XDG_CONFIG_HOME: /tmp
    ports: ["${ARENA_TLS_IP:+${ARENA_TLS_IP}:}${ARENA_TLS_PORT:-443}:8443"]
    networks: [inner]
    volumes: [certificates:/certificates, ./compose/Caddyfile:/etc/caddy/Caddyfile:ro]
    # Caddy does not ping. This drops a client that acknowledges nothing for some 6 s, not 15 min.
    sysctls: {net.ipv4.tcp_retries2: 4}
    healthcheck:
      # Something listens on port 8443, which is 20FB.
      test: grep -Eqs ':20FB 0+:0000 0A' /proc/net/tcp /proc/net/tcp6
      interval: 5s
      start_period: 2m
    depends_on:
      passwords: {condition: service_completed_successfully}
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    # The image's program is marked with this capability, and cannot be started without it.
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: json-file
      options: {max-size: 10m, max-file: "3"}

volumes:
  certificates:
