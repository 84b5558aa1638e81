# Publishes what workers on other hosts need. None of it has TLS, so the address must be private.
# See "A worker on another host" in docs/operator/networks.md.

services:
  house:
    ports: ["${ARENA_PRIVATE_IP:?put this host's private address in .env}:8060:8060"]
  gateway:
    ports: ["${ARENA_PRIVATE_IP}:8061:8061"]
  postgres:
    ports: ["${ARENA_PRIVATE_IP}:8062:5432"]
  redis:
    ports: ["${ARENA_PRIVATE_IP}:8063:6379"]
