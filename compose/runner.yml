# The runner of uploaded bots, which docker-compose.yml and worker.yml both extend.
# It alone holds the engine's socket. It has no password of the database, and not the site's key.

services:
  runner:
    profiles: [uploads]
    image: card-arena
    pull_policy: never
    restart: unless-stopped
    command: arena service runner --host 0.0.0.0 --port 8064
    # The socket is root's, and the number of the group docker differs from host to host.
    user: "0:0"
    environment:
      HOME: /tmp
      ARENA_HEARTBEAT_FILE: /tmp/heartbeat
      ARENA_RUNNER_SECRET_FILE: /runner/secret
      ARENA_RUNNER_CACHE: /builds
      ARENA_RUNNER_EXTRA_RUNTIMES: /runtimes
      ARENA_RUNNER_CACHE_MB: ${ARENA_RUNNER_CACHE_MB:-}
      ARENA_RUNNER_CORES: ${ARENA_RUNNER_CORES:-}
      ARENA_RUNNER_TOTAL_MEMORY_MB: ${ARENA_RUNNER_TOTAL_MEMORY_MB:-}
      ARENA_RUNNER_RUNTIMES: ${ARENA_RUNNER_RUNTIMES:-}
      ARENA_RUNNER_GVISOR: ${ARENA_RUNNER_GVISOR:-}
      ARENA_RUNNER_MEMORY_MB: ${ARENA_RUNNER_MEMORY_MB:-}
      ARENA_RUNNER_PROCESSES: ${ARENA_RUNNER_PROCESSES:-}
      ARENA_RUNNER_TMP_MB: ${ARENA_RUNNER_TMP_MB:-}
      ARENA_RUNNER_FOLDER_MB: ${ARENA_RUNNER_FOLDER_MB:-}
      ARENA_RUNNER_OUTPUT_MB: ${ARENA_RUNNER_OUTPUT_MB:-}
      ARENA_RUNNER_START_SECONDS: ${ARENA_RUNNER_START_SECONDS:-}
      ARENA_RUNNER_BUILD_SECONDS: ${ARENA_RUNNER_BUILD_SECONDS:-}
      ARENA_RUNNER_BUILD_MEMORY_MB: ${ARENA_RUNNER_BUILD_MEMORY_MB:-}
    networks: [runner]
    volumes:
      - ${ARENA_ENGINE_SOCKET:-/var/run/docker.sock}:/var/run/docker.sock
      - ./runtimes:/runtimes:ro
      - runner-secret:/runner:ro
      - builds:/builds
    healthcheck:
      test: find /tmp/heartbeat -newermt "30 seconds ago" | grep -q .
      interval: 5s
      # Its first start builds the runtimes.
      start_period: 20m
    working_dir: /tmp
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: json-file
      options: {max-size: 10m, max-file: "3"}
