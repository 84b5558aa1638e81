# Two bots, each in a container of its own. From the root of the repository:
#
#   docker compose -f docker-compose.yml -f examples/containers/bots.yml up --detach
#   docker compose exec -T site arena league apply /dev/stdin < examples/containers/league.toml
#
# These are Python files, which the arena's own image can serve. For a project that
# `arena bot new` wrote, put `build: path/to/it` in place of the image, the command and the volume.

x-bot: &bot
  image: card-arena
  pull_policy: never
  restart: unless-stopped
  # Only the workers and the scheduler are on this network.
  networks: [bots]
  mem_limit: 512m
  pids_limit: 256
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "3"}
  healthcheck:
    test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/50051"]
    interval: 5s
    start_period: 2m

services:
  heron:
    <<: *bot
    command: arena bot serve /bot/heron.py
    volumes: [./examples/containers/heron.py:/bot/heron.py:ro]

  magpie:
    <<: *bot
    command: arena bot serve /bot/magpie.py
    volumes: [./examples/containers/magpie.py:/bot/magpie.py:ro]
