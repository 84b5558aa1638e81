"""Uploads with no engine: the test plays the worker's part, through the real queue and leases."""

import io

import pytest

from arena.folders.packing import pack_file
from arena.games import GAMES
from arena.sandbox.client import Limits, RunnerInfo, RuntimeInfo
from arena.wire.client.describe import Description
from webui.leagues.uploads import builds, handing_in, runners

BOT = "def decide(decision):\n    return decision.moves[0]\n"


def packed(text=BOT):
    return pack_file("bot.py", io.BytesIO(text.encode()), 50)


class Desk:
    def __init__(self):
        self.report()

    def report(self, cores=2):
        python = RuntimeInfo("python", "sha256:1", "Python 3.11, numpy")
        runners.note_working(RunnerInfo("here", (python,), Limits(), cores))

    def upload(self, owner, name, *leagues, text=BOT):
        return handing_in.upload_bot(owner, name, lambda: packed(text), leagues)

    def accept(self, upload, games=(), output="", warning=""):
        said = Description("", "", frozenset(games or GAMES), None, 1, "", listed_games=games)
        builds.claim_build(upload.pk).accept(said, output, warning)
        upload.refresh_from_db()
        return upload

    def refuse(self, upload, output="SyntaxError"):
        builds.claim_build(upload.pk).refuse("the bot did not start", output)
        upload.refresh_from_db()
        return upload

    def ready(self, owner, name, *leagues, text=BOT):
        return self.accept(self.upload(owner, name, *leagues, text=text))


@pytest.fixture
def desk(db):
    return Desk()
