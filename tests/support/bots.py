"""Bots on real loopback sockets, well or badly behaved."""

import asyncio
import socket
import subprocess
import threading
from contextlib import contextmanager
from dataclasses import dataclass

import pytest

from arena.bots import HOUSE_BOTS, greedy
from arena.games import GAMES
from arena.games.game import Seating
from arena.match.plan import Plan
from arena.match.record import Entrant
from arena.match.seed import Seed
from arena.sdk.bot import Bot
from arena.sdk.server import start_server
from arena.sdk.service import BotService
from arena.v1 import bot_pb2, bot_pb2_grpc
from arena.wire.client.channel import Route
from arena.wire.client.endpoint import Endpoint
from arena.wire.client.remote import RemoteBot, play_remotely
from arena.wire.client.vetting import LOOPBACK, vet
from tests.support.programs import ARENA

TWO_LINE_BOT = "def decide(decision):\n    return decision.moves[0]\n"


def first_moves(request, context=None):
    return [
        bot_pb2.Answer(game_number=decision.game_number, step=decision.step, index=0)
        for decision in request.decisions
    ]


class ScriptedBot(bot_pb2_grpc.BotServiceServicer):
    """Speaks the protocol directly, as a bot in another language would, and keeps what it got."""

    def __init__(self, answer=first_moves, **description):
        self.answer = answer
        self.description = bot_pb2.DescribeResponse(**description)
        self.requests = []
        self.finished = []

    def Describe(self, request, context):
        return self.description

    def Decide(self, request, context):
        self.requests.append(request)
        return bot_pb2.DecideResponse(answers=self.answer(request, context))

    def Finish(self, request, context):
        self.finished.append(request)
        return bot_pb2.FinishResponse()


def hang(request, context):
    """Until the caller gives up."""
    abandoned = threading.Event()
    if context.add_callback(abandoned.set):
        abandoned.wait(60)
    return []


@dataclass
class Served:
    server: object
    port: int

    @property
    def endpoint(self):
        return f"127.0.0.1:{self.port}"

    @property
    def route(self):
        return Route(vet(Endpoint("127.0.0.1", self.port), LOOPBACK))

    def as_bot(self, name="bot", **options):
        return RemoteBot(self.route, Entrant(name), **options)

    def stop(self):
        self.server.stop(0).wait()


@pytest.fixture
def serve():
    """Serves a servicer, a house bot's name or a `decide` function until the test ends."""
    with serving() as start:
        yield start


@contextmanager
def serving():
    running = []

    def start(bot, port=0, **options):
        if isinstance(bot, str):
            bot = BotService(HOUSE_BOTS[bot], **options)
        elif callable(bot):
            bot = BotService(Bot(bot, "bot", "1"), **options)
        running.append(Served(*start_server(bot, "127.0.0.1", port)))
        return running[-1]

    yield start
    for served in running:
        served.stop()


@pytest.fixture
def dead_bot():
    """A port that refuses connections, and that no other test's server can come to have."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield Served(None, holder.getsockname()[1])


@pytest.fixture
def serve_file(tmp_path):
    """Runs `arena bot serve` on some source code, in a process of its own."""
    running = []

    def start(source, *options, port=0):
        file = tmp_path / f"bot{len(running)}.py"
        file.write_text(source)
        command = [*ARENA, "bot", "serve", file, "--host", "127.0.0.1", "--port", str(port)]
        process = subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True)
        running.append(process)
        return process, process.stdout.readline().split()[-1]

    yield start
    for process in running:
        process.kill()
        process.communicate()


def plan_for(game="cassino", seats=2, games=2, teams=False, seed="tests", **options):
    return Plan(GAMES[game], Seating(seats, teams), games, seed=Seed.from_text(seed), **options)


def referee(plan, *bots):
    """Play `plan` between `RemoteBot`s or `Served` ones."""
    named = [b.as_bot(f"bot {i}") if isinstance(b, Served) else b for i, b in enumerate(bots)]
    return asyncio.run(play_remotely(plan, named, greedy.stand_in))
