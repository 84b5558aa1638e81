"""A gateway in a process of its own, on the tests' database, and bots that dial out to it."""

import os
import socket
import subprocess
import threading
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

import grpc
import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from arena.v1 import bot_pb2, gateway_pb2_grpc
from arena.v1.gateway_pb2 import DialRequest
from arena.wire.client.channel import bearer
from benchmarks.rig.process import free_ports
from tests.support.bots import Served, first_moves
from tests.support.programs import ARENA, eventually


class Gateway:
    def __init__(self, folder, **environment):
        [self.port] = free_ports(1)
        self._environment = os.environ | environment | _test_database()
        self._environment["ARENA_SECRET_KEY"] = settings.SECRET_KEY
        self._errors = folder / "gateway.errors"
        self.start()

    def start(self, *options):
        command = [*ARENA, "service", "gateway", "--port", str(self.port), *options]
        with self._errors.open("a") as errors:
            self.process = subprocess.Popen(command, env=self._environment, stderr=errors)
        eventually(self._is_listening)

    def _is_listening(self):
        assert self.process.poll() is None, self.errors()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def kill(self):
        self.process.kill()
        self.process.wait()

    def errors(self):
        return self._errors.read_text()


def _test_database():
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        return {"ARENA_DATA": str(Path(database["NAME"]).parent)}
    url = "postgres://{USER}:{PASSWORD}@{HOST}:{PORT}/{NAME}".format_map(database)
    return {"ARENA_DATABASE_URL": url}


@pytest.fixture(scope="module")
def gateway(django_db_setup, django_db_blocker, tmp_path_factory):
    """A test that kills it must start it again."""
    running = Gateway(tmp_path_factory.mktemp("gateway"), ARENA_LEASE_SECONDS="2")
    yield running
    running.kill()
    # Its heart went on beating after the last test had emptied the database.
    with django_db_blocker.unblock():
        call_command("flush", interactive=False, verbosity=0)
    assert running.errors() == ""


def play_first_moves(call):
    answers = first_moves(call.decide)
    return DialRequest(call_id=call.call_id, decide=bot_pb2.DecideResponse(answers=answers))


class Dialler:
    """Speaks `GatewayService` directly. `on_decide` gives its reply to a call, or None."""

    def __init__(self, gateway, token, on_decide=play_first_moves):
        self.on_decide = on_decide
        self.calls, self.label = [], ""
        self.welcome = self.status = None
        self._replies = SimpleQueue()
        self._channel = Served(None, gateway.port).route.open()
        self._stream = gateway_pb2_grpc.GatewayServiceStub(self._channel).Dial(
            iter(self._replies.get, None), metadata=[bearer(token)]
        )
        threading.Thread(target=self._listen, daemon=True).start()
        eventually(lambda: self.welcome or self.status)

    def _listen(self):
        with suppress(grpc.RpcError):
            for call in self._stream:
                self._receive(call)
        self.details, self.status = self._stream.details(), self._stream.code()

    def _receive(self, call):
        self.calls.append(call)
        kind = call.WhichOneof("kind")
        if kind == "welcome":
            self.welcome = call.welcome
        elif kind in ("describe", "finish"):
            said = {"label": self.label} if kind == "describe" else {}
            self.send(DialRequest(call_id=call.call_id, **{kind: said}))
        elif kind == "decide" and (reply := self.on_decide(call)):
            self.send(reply)

    def send(self, reply):
        self._replies.put(reply)

    def hang_up(self):
        self._stream.cancel()
        self._replies.put(None)


@pytest.fixture
def dial(gateway):
    diallers = []

    def start(token, *arguments):
        diallers.append(Dialler(gateway, token, *arguments))
        return diallers[-1]

    yield start
    for dialler in diallers:
        dialler.hang_up()
