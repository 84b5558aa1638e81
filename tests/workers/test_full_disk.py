"""A whole arena on a small disk of its own, which fills up and is then given room."""

import os
import subprocess
from contextlib import suppress

import pytest

from tests.support.arenas import RunningArena, league_file
from tests.support.programs import ARENA, arena, eventually, refusal
from tests.support.visitors import PASSWORD, Visitor

pytestmark = pytest.mark.slow

LADDER = league_file({"A": "greedy", "B": "random"}, matches_per_version=100_000)


@pytest.fixture
def disk(tmp_path):
    (folder := tmp_path / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=32m", "tmpfs", folder]
    if os.name != "posix" or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("mounting a small disk takes root, on Linux")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.fixture
def league(tmp_path):
    (file := tmp_path / "league.toml").write_text(LADDER)
    return file


def fill(disk):
    with suppress(OSError), (disk / "filler").open("ab", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))


def test_everything_says_that_the_disk_is_full_and_goes_on_when_there_is_room(disk, league):
    running = RunningArena(disk, ["--league", league], {"ARENA_MATCH_SLOTS": "1"})
    organiser = Visitor()

    def health():
        return Visitor().open(f"{running.url}/healthz")

    def sign_in():
        return Visitor().submit(f"{running.url}/sign-in/", username="ann", password=PASSWORD)

    try:
        organiser.sign_up(arena("invite", "--data", disk).stdout.strip(), "ann")
        fill(disk)
        assert health() == health() == (503, '{"status": "the disk is full"}')
        # SQLite goes on for as long as its journal has room.
        eventually(lambda: "The disk is full" in sign_in()[1])
        status = organiser.open(f"{running.url}/status/")[1]
        assert "The disk is full" in status
        assert "alive" not in status
        processes = ["site", "gateway", "scheduler", "slot"]
        eventually(lambda: len(running.errors().splitlines()) >= len(processes))
        assert "the disk is full" in refusal(arena("invite", "--data", disk))
        said = [line.partition(": ")[2] for line in running.errors().splitlines()]
        assert set(said) == {"the disk is full, so nothing can be stored: free some space"}
        # Each says so once, and so does the refitter if it had standings to store.
        assert len(said) - len(processes) in (0, 1)

        newest = running.matches("cup", "done")[0]["id"]
        (disk / "filler").unlink()
        assert health() == (200, '{"status": "ok"}')
        assert "Sign out" in sign_in()[1]
        eventually(lambda: running.matches("cup", "done")[0]["id"] > newest)
        assert running.matches("cup", "held") == []
    finally:
        running.stop()
    assert "Traceback" not in running.errors()


@pytest.mark.thorough
def test_every_command_that_writes_says_that_the_disk_is_full(disk, league, tmp_path):
    data, backup = ["--data", disk / "data"], tmp_path / "kept.arenabackup"
    assert arena("league", "apply", league, *data).returncode == 0
    assert arena("backup", backup, *data).returncode == 0
    (roster := tmp_path / "roster.csv").write_text("name\nAnn\n")
    fill(disk)
    for command in (
        ["up", "--port", 0, *data],
        ["up", "--port", 0, "--data", disk / "new"],
        ["invite", *data],
        ["league", "apply", league, *data],
        ["league", "run", league, *data],
        ["league", "roster", "cup", roster, *data],
        ["restore", backup, "--replace", *data],
        ["service", "secret", disk / "secret"],
    ):
        assert "the disk is full" in refusal(arena(*command)), command
    with (disk / "output").open("w") as output:
        done = subprocess.run([*ARENA, "games"], stdout=output, stderr=subprocess.PIPE, text=True)
    assert done.stderr == "arena: the disk is full: free some space, and try again\n"
    (disk / "filler").unlink()
    assert arena("invite", *data).returncode == 0
