"""A gauntlet with the same deals, whose uploaded bots are scripted ones that need no engine."""

from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from arena.wire.client.remote import RemoteBot
from arena.wire.logfile.log import decode_log
from tests.support.bots import ScriptedBot, first_moves
from webui.leagues.members import roster
from webui.leagues.schedule import rulings
from workers import sandboxes

SAME = {"entries": "uploaded", "deals": "same"}


class Unboxed:
    """In place of a bot's containers. `lives` has the requests that each of them got."""

    def __init__(self, serve, answer=first_moves):
        self.script = ScriptedBot(answer)
        self.route = serve(self.script).route
        self.lives = []

    def remote(self, entrant):
        self.lives.append([])
        return RemoteBot(self.route, entrant, sandbox=lambda channel: self)

    async def pulse(self):
        pass

    def turn(self, stopwatch):
        return nullcontext()

    async def watch(self, decide, request):
        self.lives[-1].append(request)
        return await decide(request)

    async def forget(self):
        self.lives.append([])


class Exam:
    def __init__(self, room, desk):
        self.room, self.desk = room, desk
        self.box = Unboxed(room.serve)
        self.boxes = {}
        self.settings = {"name": "Exam", "format": "gauntlet", "start": "manual", "bank": "1m"}
        self.settings |= SAME

    def create(self, bots=(("Reference", "random"),), **settings):
        self.league = self.room.league(bots, **self.settings | settings)
        return self.league

    def add_roster(self):
        roster.import_roster(self.league, b"name\nSomebody")

    def hand_in(self, name, owner=None):
        return self.desk.ready(owner or self.room.user(name), name, self.league).version.bot

    def start(self):
        rulings.proceed(self.league, None)
        self.room.tick(self.league)

    def play(self):
        if not self.league.started_at:
            self.start()
        self.desk.report()
        self.room.play(self.league)

    def log(self, match):
        return decode_log(bytes(match.log.data))

    def reserve(self, codes, seating):
        bots = [self.boxes.get(code.sha256, self.box) for code in codes]
        return nullcontext(SimpleNamespace(bots=bots, output=lambda index: "printed"))


@pytest.fixture
def exam(room, desk, settings, monkeypatch):
    settings.RUNNER_ADDRESS = "127.0.0.1:1"
    desk.report()
    made = Exam(room, desk)
    monkeypatch.setattr(sandboxes, "our_runner", lambda: made)
    return made
