import hashlib

import pytest

from arena.wire.logfile.log import pack
from tests.support.cassino import allows
from tests.support.logs import unpack
from tests.support.programs import arena, arena_json, refusal


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    path = tmp_path_factory.mktemp("logs") / "match.arenalog"
    arena("play", "cassino", "greedy", "random", "--games", 2, "--seed", "logs", "--log", path)
    return path


def test_a_log_verifies_and_its_hash_is_printed(log):
    done = arena("verify", log)
    assert done.returncode == 0
    assert "Verified: 2 games of cassino, 96 moves" in done.stdout
    assert hashlib.sha256(log.read_bytes()).hexdigest() in done.stdout


def test_an_altered_log_fails_the_check(log, tmp_path):
    message = unpack(log.read_bytes())
    message.header.results[1].scores[0] += 1
    (tmp_path / "altered").write_bytes(pack(message))
    done = arena("verify", tmp_path / "altered")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "does not verify: game 2: the scores are" in done.stderr


@pytest.mark.parametrize("command", ["verify", "show"])
def test_a_truncated_foreign_or_missing_file_gets_one_line(log, tmp_path, command):
    (tmp_path / "cut").write_bytes(log.read_bytes()[:-9])
    assert "cut short" in refusal(arena(command, tmp_path / "cut"))
    assert "not a match log" in refusal(arena(command, __file__))
    assert "cannot read" in refusal(arena(command, tmp_path / "missing"))


def test_each_step_is_shown_with_the_position_in_which_it_was_legal(log):
    games = arena_json("show", log)["games"]
    steps = [step for game in games for step in game["steps"]]
    assert [step["seat"] for step in steps] == [0, 1] * 48
    assert all(allows(step["move"], step["table"], step["hand"]) for step in steps)


def test_the_transcript_tells_one_game_and_its_result(log):
    game = arena_json("show", log)["games"][1]
    lines = arena("show", log, "--game", 2).stdout.splitlines()
    winner = game["places"].index(1)
    assert (lines[2], len(lines)) == ("Game 2", 3 + 48 + 2)
    assert game["steps"][0]["move"] in lines[3]
    assert lines[-2] == f"  1. {game['players'][winner]}, score {game['scores'][winner]}"
    assert "choose from 1 to 2" in refusal(arena("show", log, "--game", 3))
