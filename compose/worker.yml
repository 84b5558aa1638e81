# A worker alone, for an arena that runs on another host with other-hosts.yml.
# See "A worker on another host" in docs/operator/networks.md.

name: card-arena-worker

services:
  worker:
    image: card-arena
    pull_policy: never
    build:
      context: ..
      args:
        ARENA_PLUGINS: ${ARENA_PLUGINS:-}
    restart: unless-stopped
    entrypoint:
      - sh
      - -c
      - ARENA_BROKER_URL=redis://:$$(cat /secrets/redis 2>/dev/null)@gateway:8063/0 exec "$$@"
      - sh
    command: arena service worker
    # The gateway records this name on its bots, so here it must lead to the arena's host.
    extra_hosts: ["gateway:${ARENA_PRIVATE_IP:?give the private address of the arena's host}"]
    environment:
      ARENA_DATABASE_URL: postgres://arena@gateway:8062/arena
      ARENA_DATABASE_PASSWORD_FILE: /secrets/postgres
      ARENA_HOUSE_ADDRESS: gateway:8060
      ARENA_HEARTBEAT_FILE: /tmp/heartbeat
      ARENA_MATCH_SLOTS: ${ARENA_MATCH_SLOTS:-8}
      ARENA_ALLOW_NETWORKS: ${ARENA_ALLOW_NETWORKS:-}
      ARENA_RUNNER_ADDRESS: runner:8064
      ARENA_RUNNER_SECRET_FILE: /runner/secret
    networks: [default, runner]
    volumes: [data:/data, secrets:/secrets, runner-secret:/runner:ro]
    depends_on:
      passwords: {condition: service_completed_successfully}
    healthcheck:
      test: find /tmp/heartbeat -newermt "30 seconds ago" | grep -q .
      interval: 5s
      start_period: 2m
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: json-file
      options: {max-size: 10m, max-file: "3"}

  passwords:
    image: card-arena
    pull_policy: never
    command: arena service secret /runner/secret
    network_mode: none
    volumes: [runner-secret:/runner]
    read_only: true
    cap_drop: [ALL]

  runner:
    extends: {file: runner.yml, service: runner}
    depends_on:
      passwords: {condition: service_completed_successfully}

networks:
  runner:
    internal: true

volumes:
  builds:
  runner-secret:
  data:
  secrets:
