"""The same deals on a real runner and engine."""

import json
import os
import zipfile

import pytest
from typer.testing import CliRunner

from arena.cli import logs
from tests.support.arenas import league_file
from tests.support.exams import SAME
from tests.support.programs import arena

COPIES = 12
# It would forfeit if its container lasted from one pass to the next. Its trial ends by step 6.
BOT = """
import pathlib

def decide(decision):
    kept = pathlib.Path("/tmp/seat")
    if decision.step > 6:
        assert not kept.exists() or kept.read_text() == str(decision.seat), "it remembers"
        kept.write_text(str(decision.seat))
    return decision.moves[decision.step % len(decision.moves)]
"""


@pytest.mark.slow
def test_twelve_copies_of_one_bot_get_one_mark_and_every_log_verifies(engine, tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    league = league_file({"Reference": "random"}, format="gauntlet", games_per_match=20, **SAME)
    for number in range(COPIES):
        league += f'\n[[bots]]\nname = "Copy {number}"\npath = "bot.py"'
    (tmp_path / "cup.toml").write_text(league)
    data, environment = (
        ["--data", tmp_path / "data"],
        os.environ | {"ARENA_RUNNER_RUNTIMES": "python"},
    )
    done = arena("league", "run", tmp_path / "cup.toml", "--json", *data, env=environment)
    assert done.returncode == 0, done.stderr
    marks = [row["points"] for row in json.loads(done.stdout)["standings"] if row["rank"]]
    assert marks == [marks[0]] * COPIES

    arena("league", "export", "cup", "--out", tmp_path, *data)
    with zipfile.ZipFile(tmp_path / "logs.zip") as archive:
        paths = [archive.extract(name, tmp_path) for name in archive.namelist()]
    assert [CliRunner().invoke(logs.app, ["verify", path]).exit_code for path in paths] == [
        0
    ] * COPIES
    shown = [CliRunner().invoke(logs.app, ["show", path, "--json"]).stdout for path in paths]
    games = [json.loads(text)["games"] for text in shown]
    assert not any(game["forfeits"] for match in games for game in match)
    assert len({json.dumps([game["steps"] for game in match]) for match in games}) == 1
