"""A PostgreSQL and a Redis server of the tests' own, on loopback."""

import pytest

from benchmarks.rig.servers import DEBIAN_POSTGRES, Postgres, Redis
from tests.support.programs import require


def require_servers():
    require("initdb", also_in=DEBIAN_POSTGRES)
    require("redis-server")


@pytest.fixture(scope="session")
def postgres_server(tmp_path_factory):
    require("initdb", also_in=DEBIAN_POSTGRES)
    with Postgres(tmp_path_factory.mktemp("postgres") / "log", durable=False) as server:
        yield server


@pytest.fixture
def postgres_url(postgres_server):
    """An empty database."""
    return postgres_server.new_database()


@pytest.fixture
def redis_url(tmp_path):
    require("redis-server")
    with Redis(tmp_path / "redis.log") as server:
        yield server.url
