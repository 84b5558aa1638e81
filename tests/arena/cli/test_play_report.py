"""`arena play` says why, and `arena bot ask` says what was played."""

import pytest

from arena.wire.codec.decision_file import decision_file_of
from arena.wire.logfile.log import read_log
from tests.releases.shelf import command, command_json


@pytest.mark.parametrize("game", ["crapaud", "cassino", "kasino-swedish", "cassino-swazi"])
def test_the_sources_of_a_bots_points_add_up_to_its_score(serve, game):
    players = [serve(name).endpoint for name in ("greedy", "random")]
    for row in command_json("play", game, *players, "--games", 4, "--seed", 1)["players"]:
        *sources, in_all = (each["mean"] for each in row["points"])
        assert sum(sources) == pytest.approx(in_all)
        assert row["low"] <= row["score"] <= row["high"]
        assert row["score"] == sum(row["by_seat"]) / 2 == (row["wins"] + row["draws"] / 2) / 4


def test_the_clock_can_be_set_and_ask_shows_the_move_that_was_played(serve, tmp_path):
    bot, path = serve("random").endpoint, tmp_path / "match.arenalog"
    clock = ["--move-time", 1500, "--bank", 2.5, "--match-time", 30]
    said = command("play", "cassino", bot, bot, "--games", 2, "--log", path, *clock)
    assert "ms a decision (limit 1500)" in said
    log, _ = read_log(path)
    control = log.header.time_control
    assert (control.move_time, control.bank, control.match_time) == (1.5, 2.5, 30)

    (file := tmp_path / "step.decision").write_bytes(decision_file_of(log, 2, 5))
    played = f"Played in the match: {log.games[1].steps[4].move}\n"
    assert played in command("bot", "ask", bot, path, "--game", 2, "--step", 5)
    assert played in command("bot", "ask", bot, file)
