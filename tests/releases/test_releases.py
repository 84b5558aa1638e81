"""What each release left behind still works. If one of these fails, mend the code, not the file."""

import importlib
import json
import runpy
import shutil
import subprocess
import sys

import pytest

from tests.releases.shelf import (
    RELEASES,
    SHELF,
    apply_league,
    as_far_as,
    command,
    command_json,
    play_assignment,
    play_league,
    serve_bot,
    transcript,
)
from tests.releases.surface import ROOT, surface
from tests.support.programs import arena
from webui.leagues.models import Participation
from webui.leagues.standings.audit import discrepancies


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def having(name):
    return pytest.mark.parametrize(
        "file", sorted(SHELF.glob(f"*/{name}")), ids=lambda file: file.parent.name
    )


def assert_whole(data, release):
    opening = [sys.executable, "-m", "tests.releases.contents", data]
    now = json.loads(subprocess.check_output(opening, cwd=ROOT, timeout=120))
    then = json.loads((release / "contents.json").read_text())
    assert as_far_as(now, then) == then
    assert (now["signs in"], now["audit"]) == (
        True,
        {file.stem: [] for file in release.glob("*.toml")},
    )


def test_nothing_public_is_gone(release, serve, tmp_path):
    promised = set((release / "surface.txt").read_text().splitlines())
    assert promised - surface(serve, tmp_path) == set()


def test_its_logs_verify_and_read_as_they_did(release):
    for name, then in json.loads((release / "logs.json").read_text()).items():
        log = release / "logs" / f"{name}.arenalog"
        assert command("verify", log).startswith("Verified"), name
        assert as_far_as(transcript(log), then) == then, name


def test_its_data_folder_opens_whole(release, tmp_path):
    shutil.unpack_archive(release / "data.zip", tmp_path)
    assert_whole(tmp_path, release)


def test_its_backup_restores_whole(release, tmp_path):
    done = arena("restore", release / "arena.arenabackup", "--data", tmp_path)
    assert done.returncode == 0, done.stderr
    assert_whole(tmp_path, release)


def test_its_league_files_apply_and_play_to_the_end(release, room, serve):
    veteran = serve_bot(release, serve)
    for name, end in [("ladder", "idle"), ("cup", "finished")]:
        play_league(room, league := apply_league(release / f"{name}.toml", veteran))
        assert (league.state, discrepancies(league)) == (end, [])
        assert league.standings.get(bot__name="Veteran").games == 4
    assert not Participation.objects.filter(forfeits__gt=0).exists()


def test_its_bot_plays_each_of_its_games_and_trains(release, serve):
    bot = runpy.run_path(str(release / "bot.py"))
    players = serve_bot(release, serve), serve("greedy").endpoint
    for game in bot["GAMES"]:
        report = command_json("play", game, *players, "--games", 2, "--seed", "kept")
        assert (report["players"][0]["name"], report["players"][0]["forfeits"]) == (bot["NAME"], 0)
    bot["train"](release / "logs" / "cassino.arenalog")


@having("assignment.toml")
def test_its_assignment_applies_and_gives_a_mark(file, exam):
    play_assignment(exam, file, exam.room.user("author"))
    assert (exam.league.state, discrepancies(exam.league)) == ("finished", [])
    assert exam.league.standings.get(bot__name="Homework").games == 4


@having("game.py")
def test_its_plug_in_passes_its_check_and_is_played(file, plugins, serve):
    plugins.write(file.read_text(), "veteran")
    importlib.import_module("arena_veteran").check()
    players = serve("greedy").endpoint, serve("random").endpoint
    for game in ("veteran", "veteran-cassino"):
        report = command_json("play", game, *players, "--games", 2, "--seed", "kept")
        assert [player["forfeits"] for player in report["players"]] == [0, 0]
