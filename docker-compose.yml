# The whole platform: `docker compose up`, then http://localhost:8000.
# With `--profile uploads` it also runs the bots that authors upload.
# Nothing here needs editing: settings go in a .env file. See docs/operator/first-server.md.

name: card-arena

x-confined: &confined
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "3"}

x-settings: &settings
  ARENA_DATABASE_URL: postgres://arena@postgres/arena
  ARENA_DATABASE_PASSWORD_FILE: /secrets/postgres
  ARENA_BROKER_URL: redis://redis:6379/0
  ARENA_HOUSE_ADDRESS: house:8060
  ARENA_HEARTBEAT_FILE: /tmp/heartbeat
  ARENA_MATCH_SLOTS: ${ARENA_MATCH_SLOTS:-8}
  ARENA_ALLOW_NETWORKS: ${ARENA_ALLOW_NETWORKS:-}
  ARENA_KEEP_REPLAYS: ${ARENA_KEEP_REPLAYS:-}
  ARENA_SITE_URL: ${ARENA_SITE_URL:-}

x-arena: &arena
  <<: *confined
  image: card-arena
  pull_policy: never
  init: true
  read_only: true
  tmpfs: [/tmp]

x-service: &service
  <<: *arena
  restart: unless-stopped
  environment: *settings
  networks: [inner]
  volumes: [data:/data:ro, secrets:/secrets:ro]
  depends_on:
    migrate: {condition: service_completed_successfully}

x-checked: &checked
  interval: 5s
  timeout: 5s
  start_period: 2m

x-beating: &beating
  <<: *checked
  test: find /tmp/heartbeat -newermt "30 seconds ago" | grep -q .

# These use Redis, and call the bots in containers.
x-caller: &caller
  <<: *service
  entrypoint:
    - sh
    - -c
    - ARENA_BROKER_URL=redis://:$$(cat /secrets/redis)@redis:6379/0 exec "$$@"
    - sh
  networks: [inner, bots]
  healthcheck: *beating
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

services:
  # The first to run, and the one that builds the image which the others share.
  passwords:
    <<: *arena
    build:
      context: .
      args:
        ARENA_PLUGINS: ${ARENA_PLUGINS:-}
    command:
      - sh
      - -ec
      - for file in /secrets/postgres /secrets/redis /runner/secret; do arena service secret $$file; done
    network_mode: none
    volumes: [secrets:/secrets, runner-secret:/runner]

  postgres:
    <<: *confined
    image: postgres:15-bookworm
    restart: unless-stopped
    command: postgres -c max_connections=300
    # Its entry point prepares the folder as root, and then becomes the user postgres.
    cap_add: [CHOWN, DAC_OVERRIDE, FOWNER, SETGID, SETUID]
    shm_size: 256m
    stop_grace_period: 1m
    environment:
      POSTGRES_USER: arena
      POSTGRES_PASSWORD_FILE: /secrets/postgres
    networks: [inner]
    volumes: [postgres:/var/lib/postgresql/data, secrets:/secrets:ro]
    healthcheck:
      <<: *checked
      test: pg_isready --host 127.0.0.1 --username arena
      interval: 2s
    depends_on:
      passwords: {condition: service_completed_successfully}

  # It only carries messages, which the scheduler sends again if they are lost.
  redis:
    <<: *confined
    image: redis:7-bookworm
    restart: unless-stopped
    user: redis
    command:
      - sh
      - -c
      - echo "requirepass $$(cat /secrets/redis)" > /tmp/redis.conf && exec redis-server /tmp/redis.conf --save ""
    read_only: true
    tmpfs: [/tmp, /data]
    networks: [inner]
    volumes: [secrets:/secrets:ro]
    healthcheck:
      <<: *checked
      test: REDISCLI_AUTH=$$(cat /secrets/redis) redis-cli ping | grep -q PONG
      interval: 2s
    depends_on:
      passwords: {condition: service_completed_successfully}

  # Its log has the link that creates the organiser's account.
  migrate:
    <<: *arena
    command: arena service migrate
    environment:
      <<: *settings
      # A backup that is piped in waits there, and /tmp is memory.
      TMPDIR: /data
    networks: [inner]
    volumes: [data:/data, secrets:/secrets:ro]
    depends_on:
      postgres: {condition: service_healthy}

  site:
    <<: *service
    command: arena service site --host 0.0.0.0
    environment: &site-settings
      <<: *settings
      ARENA_BOTS_PER_OWNER: ${ARENA_BOTS_PER_OWNER:-}
      ARENA_EMAIL_FROM: ${ARENA_EMAIL_FROM:-}
      ARENA_EMAIL_URL: ${ARENA_EMAIL_URL:-}
      ARENA_GATEWAY_PORT: ${ARENA_GATEWAY_PORT:-8001}
      ARENA_GATEWAY_URL: ${ARENA_GATEWAY_URL:-}
      ARENA_METRICS_TOKEN: ${ARENA_METRICS_TOKEN:-}
      ARENA_OIDC_CLAIM: ${ARENA_OIDC_CLAIM:-}
      ARENA_OIDC_CLIENT_ID: ${ARENA_OIDC_CLIENT_ID:-}
      ARENA_OIDC_CLIENT_SECRET: ${ARENA_OIDC_CLIENT_SECRET:-}
      ARENA_OIDC_COLUMNS: ${ARENA_OIDC_COLUMNS:-}
      ARENA_OIDC_ISSUER: ${ARENA_OIDC_ISSUER:-}
      ARENA_OIDC_NAME: ${ARENA_OIDC_NAME:-}
      ARENA_OIDC_SCOPES: ${ARENA_OIDC_SCOPES:-}
      ARENA_PASSWORDS: ${ARENA_PASSWORDS:-}
      ARENA_PRIVACY_URL: ${ARENA_PRIVACY_URL:-}
      ARENA_PROXIES: ${ARENA_PROXIES:-}
      ARENA_SIGN_UP: ${ARENA_SIGN_UP:-}
      ARENA_SIGN_UPS_PER_HOUR: ${ARENA_SIGN_UPS_PER_HOUR:-}
      ARENA_STORAGE_PER_OWNER_MB: ${ARENA_STORAGE_PER_OWNER_MB:-}
      ARENA_TIME_ZONE: ${ARENA_TIME_ZONE:-}
      ARENA_UPLOAD_MB: ${ARENA_UPLOAD_MB:-}
      # A league's logs are zipped there.
      TMPDIR: /data
    ports: ["${ARENA_PORT:-8000}:8000"]
    volumes: [data:/data, secrets:/secrets:ro]
    healthcheck:
      <<: *checked
      test:
        - CMD
        - bash
        - -c
        - exec 3<>/dev/tcp/127.0.0.1/8000 && printf 'GET /healthz HTTP/1.0\r\nHost:localhost\r\n\r\n' >&3 && head -1 <&3 | grep -q ' 200 '

  # The `arena` command, in this folder of the host: docker compose run --rm arena league export SLUG
  # It is root only to read the site's key, and then becomes whoever owns the folder.
  arena:
    <<: *arena
    profiles: [command]
    user: root
    cap_add: [DAC_OVERRIDE, SETGID, SETUID]
    entrypoint:
      - sh
      - -ec
      - |
        ARENA_SECRET_KEY=$$(cat /data/secret-key)
        export ARENA_SECRET_KEY HOME=/tmp TMPDIR=/tmp
        exec setpriv --reuid $$(stat -c %u .) --regid $$(stat -c %g .) --clear-groups arena "$$@"
      - sh
    environment: *site-settings
    working_dir: /here
    networks: [inner]
    volumes: [".:/here", data:/data:ro, secrets:/secrets:ro]

  # Bots dial out to 8001. The workers call them on 8061, which must never be public.
  gateway:
    <<: *service
    command: arena service gateway --host 0.0.0.0 --for-workers gateway:8061
    ports: ["${ARENA_GATEWAY_PORT:-8001}:8001"]
    healthcheck: *beating

  scheduler:
    <<: *caller
    command: arena service scheduler

  worker:
    <<: *caller
    command: arena service worker
    environment:
      <<: *settings
      ARENA_RUNNER_ADDRESS: runner:8064
      ARENA_RUNNER_SECRET_FILE: /runner/secret
    networks: [inner, bots, runner]
    volumes: [data:/data:ro, secrets:/secrets:ro, runner-secret:/runner:ro]
    # So it is stopped before them, and hands its matches back instead of seeing them fail.
    depends_on:
      migrate: {condition: service_completed_successfully}
      redis: {condition: service_healthy}
      postgres: {condition: service_healthy}
      gateway: {condition: service_started}
      house: {condition: service_started}

  runner:
    extends: {file: compose/runner.yml, service: runner}
    depends_on:
      passwords: {condition: service_completed_successfully}

  house:
    <<: *arena
    restart: unless-stopped
    command: arena service house --host 0.0.0.0 --port 8060
    networks: [inner]
    healthcheck:
      <<: *checked
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/8060"]
    depends_on:
      passwords: {condition: service_completed_successfully}

networks:
  inner:
  # For bots in containers. It has no route to the database, to Redis or to the internet.
  bots:
    internal: true
  # The runner can reach the workers, and nothing else.
  runner:
    internal: true

volumes:
  builds:
  runner-secret:
  data:
  postgres:
  secrets:
