# The whole platform: `docker compose up`, then http://localhost:8000.
# Nothing here needs editing. docs/deployment.md lists the settings that a .env file may hold.

name: card-arena

x-arena: &arena
  image: card-arena
  pull_policy: never
  environment:
    ARENA_DATABASE_URL: postgres://arena@postgres/arena
    ARENA_DATABASE_PASSWORD_FILE: /secrets/postgres
    ARENA_BROKER_URL: redis://redis:6379/0
    ARENA_HOUSE_ADDRESS: house:50060
    ARENA_GATEWAY_PORT: ${ARENA_GATEWAY_PORT:-8001}
    ARENA_GATEWAY_URL: ${ARENA_GATEWAY_URL:-}
    ARENA_SITE_URL: ${ARENA_SITE_URL:-}
    ARENA_ALLOW_NETWORKS: ${ARENA_ALLOW_NETWORKS:-}
    ARENA_MATCH_SLOTS: ${ARENA_MATCH_SLOTS:-8}
  volumes:
    - data:/data
    - secrets:/secrets

x-service: &service
  <<: *arena
  restart: unless-stopped
  depends_on:
    migrate:
      condition: service_completed_successfully

services:
  # The first to run, and the one that builds the image which the others share.
  password:
    <<: *arena
    build: .
    command: arena service secret /secrets/postgres

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    command: postgres -c max_connections=300
    environment:
      POSTGRES_USER: arena
      POSTGRES_PASSWORD_FILE: /secrets/postgres
    volumes:
      - postgres:/var/lib/postgresql/data
      - secrets:/secrets:ro
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username arena
      interval: 2s
      retries: 60
    depends_on:
      password:
        condition: service_completed_successfully

  # It only carries messages, which the scheduler sends again if they are lost.
  redis:
    image: redis:7-bookworm
    restart: unless-stopped
    command: redis-server --save ""

  # Its log has the link that creates the organiser's account.
  migrate:
    <<: *arena
    command: arena service migrate
    depends_on:
      postgres:
        condition: service_healthy

  site:
    <<: *service
    command: arena service site --host 0.0.0.0
    ports:
      - "${ARENA_PORT:-8000}:8000"
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://localhost:8000/healthz')"]
      interval: 5s
      retries: 24

  # Bots dial out to 8001. The workers call them on 50061, which must never be published.
  gateway:
    <<: *service
    command: arena service gateway --host 0.0.0.0 --for-workers gateway:50061
    ports:
      - "${ARENA_GATEWAY_PORT:-8001}:8001"
    healthcheck:
      test: [CMD, python, -c, "import socket; socket.create_connection(('localhost', 8001))"]
      interval: 5s
      retries: 24

  scheduler:
    <<: *service
    command: arena service scheduler

  worker:
    <<: *service
    command: arena service worker

  house:
    <<: *service
    command: arena service house --host 0.0.0.0

volumes:
  data:
  postgres:
  secrets:
