"""A PostgreSQL and a Redis server of the tests' own, on loopback."""

import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
import redis

from arena.wire.ports import free_port
from tests.support.programs import eventually, require


def _answers(ask, error):
    try:
        return bool(ask())
    except error:
        return False


@contextmanager
def _running(command, stop, **options):
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.STDOUT, **options
    )
    try:
        yield process
    finally:
        process.send_signal(stop)
        process.wait(30)


@pytest.fixture(scope="session")
def postgres_server():
    binaries = (
        Path(require("initdb", also_in=Path("/usr/lib/postgresql").glob("*/bin"))).resolve().parent
    )
    port = free_port("127.0.0.1")
    with tempfile.TemporaryDirectory() as folder:
        options = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            options["user"] = "nobody"
            shutil.chown(folder, "nobody")
        create = [binaries / "initdb", "-U", "arena", "-A", "trust", "-E", "UTF8", "-N", "data"]
        subprocess.run(create, check=True, capture_output=True, **options)
        serve = [
            binaries / "postgres",
            "-D",
            "data",
            "-F",
            "-k",
            "",
            "-h",
            "127.0.0.1",
            "-p",
            str(port),
        ]
        url = f"postgres://arena@127.0.0.1:{port}"
        with _running(serve, signal.SIGINT, **options):
            eventually(lambda: _answers(lambda: _sql(url, "SELECT 1"), psycopg.OperationalError))
            yield url


def _sql(server, statement):
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        return connection.execute(statement)


@pytest.fixture
def postgres_url(postgres_server):
    """An empty database."""
    name = f"arena_{uuid.uuid4().hex}"
    _sql(postgres_server, f"CREATE DATABASE {name}")
    return f"{postgres_server}/{name}"


@pytest.fixture
def redis_url(tmp_path):
    port = free_port("127.0.0.1")
    command = [require("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    url = f"redis://127.0.0.1:{port}/0"
    with _running(command, signal.SIGTERM, cwd=tmp_path):
        eventually(lambda: _answers(redis.from_url(url).ping, redis.ConnectionError))
        yield url
