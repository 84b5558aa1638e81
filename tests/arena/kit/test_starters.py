"""Each starter, built as its README says and played against the real referee."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest

from arena.cli.players import started
from arena.games import GAMES
from arena.kit.starters import write_starter
from arena.match.seed import Seed
from arena.sdk.bot import load_bot
from arena.sdk.service import BotService
from arena.wire.client.channel import bearer
from arena.wire.client.describe import BotUnavailableError, describe
from tests.support.bots import Served, plan_for, referee
from tests.support.games import EVERY_GAME
from tests.support.marks import thorough
from tests.support.programs import arena, refusal, require


@pytest.fixture
def python_starter(serve, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    return serve(BotService(load_bot(write_starter(tmp_path / "python", "python"))))


def plans():
    """Every game, at its last and largest table."""
    for game in GAMES.values():
        seating = game.seatings[-1]
        yield plan_for(game.id, seating.seats, games=1, teams=seating.teams)


def moves_in(plan, bot):
    log = referee(plan, *[bot] * plan.seating.sides).log
    assert not any(result.faults for result in log.header.results)
    return [[str(step.move) for step in game.steps] for game in log.games]


@pytest.mark.parametrize("game", EVERY_GAME)
def test_the_python_starter_plays_every_game(python_starter, serve, game):
    results = referee(plan_for(game.id), python_starter, serve("random")).log.header.results
    assert [result.faults for result in results] == [(), ()]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "needs", "build", "run"),
    [
        ("javascript", "npm", "npm install", "node server.js"),
        thorough("cpp", "grpc_cpp_plugin", "make -j2 CXXFLAGS=-Werror", "build/bot"),
    ],
    ids=["javascript", "cpp"],
)
def test_another_language_plays_the_same_moves(
    python_starter, tmp_path, language, needs, build, run
):
    require(needs)
    folder = tmp_path / "Grey Héron"
    assert arena("bot", "new", folder, "--language", language).returncode == 0
    subprocess.run(build.split(), cwd=folder, check=True)
    settings = os.environ | {"PORT": "0", "ARENA_CLAIM": "mine", "ARENA_BOT_SECRET": "ours"}
    with subprocess.Popen(run.split(), cwd=folder, env=settings, stdout=subprocess.PIPE) as process:
        try:
            served = Served(None, int(process.stdout.readline().rpartition(b":")[2]))
            with pytest.raises(BotUnavailableError, match="refused our secret"):
                describe(served.route)
            route = replace(served.route, metadata=(bearer("ours"),))
            said = describe(route)
            assert (said.name, said.claim_code, bool(said.label)) == ("grey-heron", "mine", True)
            for plan in plans():
                bot = replace(served.as_bot(), route=route)
                assert moves_in(plan, bot) == moves_in(plan, python_starter), plan.game.id
        finally:
            process.kill()
    assert_plays_as_a_folder(folder, python_starter, ["cassino"])


@pytest.mark.slow
def test_the_lines_starter_builds_with_a_compiler_alone_and_plays_the_same_moves(
    python_starter, tmp_path
):
    require("g++")
    write_starter(folder := tmp_path / "Grey Héron", "cpp-lines")
    assert_plays_as_a_folder(folder, python_starter, ["crapaud", "cassino-swazi"])


@pytest.mark.slow
def test_the_python_starter_is_a_folder_as_it_is(python_starter, tmp_path):
    write_starter(folder := tmp_path / "Grey Héron", "python")
    assert_plays_as_a_folder(folder, python_starter, ["cassino"])


def assert_plays_as_a_folder(folder, python_starter, games):
    with started([str(folder)], None, Seed.fresh()) as (bot,):
        assert bot.entrant.name == "grey-heron"
        for plan in map(plan_for, games):
            assert moves_in(plan, bot) == moves_in(plan, python_starter), plan.game.id


def test_new_writes_over_nothing_and_knows_its_languages(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    assert "README.md exists already" in refusal(arena("bot", "new", tmp_path))
    assert "name another" in refusal(arena("bot", "new", tmp_path / "README.md" / "bot"))
    assert "choose from python" in refusal(arena("bot", "new", tmp_path, "--language", "cobol"))
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("README.md", "mine")]
