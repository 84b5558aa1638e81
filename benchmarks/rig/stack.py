"""The platform as Compose runs it, with a process in place of each container."""

import io
import json
import signal
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from django.db import connection
from django.utils.text import slugify

from arena.folders.packing import pack_file
from arena.match.record import Entrant
from arena.wire.client.channel import Route
from arena.wire.client.endpoint import Endpoint
from arena.wire.client.remote import RemoteBot
from arena.wire.client.vetting import LOOPBACK, vet
from benchmarks.rig.bots import Guest
from benchmarks.rig.database import open_database
from benchmarks.rig.process import Process, free_ports
from benchmarks.rig.runner import RunnerProcess
from benchmarks.rig.servers import Postgres, Redis
from webui.accounts.models import User
from webui.leagues.config.applying import apply_spec
from webui.leagues.config.spec import read_spec
from webui.leagues.models import Bot, League, Match, Participation, Upload
from webui.leagues.uploads.handing_in import upload_bot

ARENA = [sys.executable, "-P", "-m", "arena.cli"]
ROOT = Path(__file__).parents[2]


class Stack:
    def __init__(self, folder: Path, exits: ExitStack, **settings: str) -> None:
        self.folder, self._exits = folder, exits
        self.settings = {"ARENA_DATA": str(folder / "data"), **settings}
        self.address = "127.0.0.1"
        """Where its servers listen."""
        self.through: Sequence[str] = ()
        """A command that starts each process, as if on another host."""
        self.processes: dict[str, Process] = {}
        self.gateway_port, self._private_port, self._house_port, self.site_port = free_ports(4)

    def use_sqlite(self) -> None:
        self.settings |= open_database(self.folder / "data")

    def use_servers(self) -> tuple[Postgres, Redis]:
        postgres = self._exits.enter_context(Postgres(self.folder / "postgres.log", self.address))
        redis = self._exits.enter_context(Redis(self.folder / "redis.log", self.address))
        self.processes |= {"postgres": postgres, "redis": redis}
        self.settings |= open_database(postgres.new_database()) | {"ARENA_BROKER_URL": redis.url}
        return postgres, redis

    def run(self, name: str, command: Sequence[str], **settings: str) -> Process:
        log = self.folder / f"{name}.log"
        process = Process([*self.through, *command], log, self.settings | settings, folder=ROOT)
        self.processes[name] = self._exits.enter_context(process)
        return process

    def service(self, name: str, *options: str, slots: int = 1) -> Process:
        """`name` is a service's, and may have a number after it."""
        command = [*ARENA, "service", "--supervised", name.split()[0], *options]
        return self.run(name, command, ARENA_MATCH_SLOTS=str(slots))

    def house(self) -> Process:
        """Start it before the services that call it."""
        self.settings["ARENA_HOUSE_ADDRESS"] = f"{self.address}:{self._house_port}"
        return self.service("house", "--host", self.address, "--port", str(self._house_port))

    def gateway(self, name: str = "gateway") -> Process:
        private = f"{self.address}:{self._private_port}"
        return self.service(name, "--port", str(self.gateway_port), "--for-workers", private)

    def runner(self, **environment: str) -> RunnerProcess:
        """Start it before the workers, which are then told of it."""
        (folder := self.folder / "runner").mkdir()
        runner = RunnerProcess(
            folder, {"ARENA_RUNNER_RUNTIMES": "python", **environment}, self.through
        )
        self.processes["runner"] = self._exits.enter_context(runner)
        self.settings |= {
            "ARENA_RUNNER_ADDRESS": runner.address,
            "ARENA_RUNNER_SECRET": runner.secret,
        }
        return runner

    def arena_up(self, slots: int) -> Process:
        ports = ["--port", str(self.site_port), "--gateway-port", str(self.gateway_port)]
        return self.run("arena up", [*ARENA, "up", *ports], ARENA_MATCH_SLOTS=str(slots))

    def host(self, guests: Sequence[Guest], name: str = "bots") -> Process:
        """Returns when all of them are listening or welcomed."""
        file = self.folder / f"{name}.json"
        file.write_text(json.dumps(guests))
        process = self.run(name, [sys.executable, "-m", "benchmarks.rig.bots", str(file)])
        process.wait_until(lambda: arrivals(process) >= len(guests), "the bots")
        return process

    def last_words(self) -> str:
        logs = {name: process.log.read_text() for name, process in self.processes.items()}
        return "\n".join(f"== {name}\n{log[-1500:]}" for name, log in logs.items())

    def dialling_guests(self, league: League, count: int) -> list[Guest]:
        guests = []
        for number in range(count):
            bot = Bot.objects.create_with_version(name=f"Dialler {number}")
            bot.owners.add(User.objects.create_user(f"owner{number}"))
            league.entries.create(bot=bot)
            guests.append(Guest(bot.name, self.gateway_port, bot.token))
        return guests


@contextmanager
def stack(**settings: str) -> Iterator[Stack]:
    # So that the servers are stopped too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as exits:
        folder = Path(exits.enter_context(tempfile.TemporaryDirectory(prefix="arena-rig-")))
        try:
            yield Stack(folder, exits, **settings)
        finally:
            connection.close()


def arrivals(bots: Process) -> int:
    return bots.log.read_text().count("here: ")


def listening_guests(count: int, sleepers: int = 0) -> list[Guest]:
    """The sleepers are spread evenly among the others."""
    sleeping = {number * count // sleepers for number in range(sleepers)}
    return [
        Guest(f"Bot {number}", port, sleeps=number in sleeping)
        for number, port in enumerate(free_ports(count))
    ]


def remote(guest: Guest) -> RemoteBot:
    return RemoteBot(Route(vet(Endpoint("127.0.0.1", guest.port), LOOPBACK)), Entrant(guest.name))


def new_league(guests: Sequence[Guest], house: Sequence[str] = (), **settings: object) -> League:
    bots = [{"name": guest.name, "endpoint": f"{guest.host}:{guest.port}"} for guest in guests]
    bots += [{"name": name, "house": name} for name in house]
    defaults = {"name": "Rig", "game": "cassino", "format": "round-robin", "bots": bots}
    return apply_spec(read_spec(defaults | settings)).league


def upload(name: str, league: League, remark: str = "") -> Upload:
    """A quick Python bot, from an owner of its own. Another `remark` makes another version."""
    text = f"# {name} {remark}\ndef decide(decision):\n    return decision.moves[0]\n"
    owner, _ = User.objects.get_or_create(username=slugify(name), is_organiser=True)
    pack = partial(pack_file, "bot.py", io.BytesIO(text.encode()), 1)
    return upload_bot(owner, name, pack, [league])


def done(league: League) -> int:
    return league.matches.filter(state=Match.State.DONE).count()


def require_no_forfeit() -> None:
    if Participation.objects.filter(forfeits__gt=0).exists():
        raise RuntimeError("a bot that should have kept to its clock has forfeited")
