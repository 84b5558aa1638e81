"""A PostgreSQL and a Redis server of our own, on loopback or in a network of our own."""

import os
import shutil
import subprocess
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path

import psycopg
import redis

from arena.errors import InputError
from benchmarks.rig.process import Process, free_ports

DEBIAN_POSTGRES = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)


def _program(name: str) -> Path:
    path = os.pathsep.join([*map(str, DEBIAN_POSTGRES), os.environ["PATH"]])
    if found := shutil.which(name, path=path):
        return Path(found)
    raise InputError(f"{name} is not installed: install PostgreSQL and Redis")


class Postgres(Process):
    STOP = "SIGINT"

    def __init__(self, log: Path, host: str = "127.0.0.1", *, durable: bool = True) -> None:
        """A server that is not `durable` does not wait for its disk."""
        self._home = tempfile.TemporaryDirectory()
        folder, initdb = Path(self._home.name), _program("initdb").resolve()
        # PostgreSQL refuses to run as root.
        if user := "nobody" if os.geteuid() == 0 else None:
            shutil.chown(folder, user)
        create = [str(initdb), "-U", "arena", "-A", "trust", "-E", "UTF8", "-N", "data"]
        subprocess.run(create, check=True, capture_output=True, user=user, cwd=folder)
        (port,) = free_ports(1)
        (folder / "data/pg_hba.conf").write_text("host all all samenet trust\n")
        self._url = f"postgres://arena@{host}:{port}"
        serve = [str(initdb.with_name("postgres")), "-D", "data", "-k", "", "-h", host]
        options = ["-p", str(port), "-N", "300", *["-F"] * (not durable)]
        super().__init__([*serve, *options], log, user=user, folder=folder)

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._home.cleanup()

    def start(self) -> None:
        super().start()
        self.wait_until(self._answers, "PostgreSQL")

    def new_database(self) -> str:
        name = f"arena_{uuid.uuid4().hex}"
        self._execute(f"CREATE DATABASE {name}")
        return f"{self._url}/{name}"

    def _answers(self) -> bool:
        with suppress(psycopg.OperationalError):
            self._execute("SELECT 1")
            return True
        return False

    def _execute(self, statement: str) -> None:
        with psycopg.connect(f"{self._url}/postgres", autocommit=True) as connection:
            connection.execute(statement)


class Redis(Process):
    def __init__(self, log: Path, host: str = "127.0.0.1") -> None:
        (port,) = free_ports(1)
        self.url = f"redis://{host}:{port}/0"
        options = ["--bind", host, "--port", str(port), "--save", "", "--protected-mode", "no"]
        super().__init__([_program("redis-server"), *options], log, folder=log.parent)

    def start(self) -> None:
        super().start()
        self.wait_until(self._answers, "Redis")

    def flush(self) -> None:
        with redis.Redis.from_url(self.url) as client:
            client.flushall()

    def _answers(self) -> bool:
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return bool(client.ping())
        return False
