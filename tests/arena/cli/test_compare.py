import json
import re
import signal
import subprocess
import sys

import pytest

from tests.releases.shelf import command
from tests.support.bots import TWO_LINE_BOT, ScriptedBot
from tests.support.marks import unix_only
from tests.support.programs import arena, arena_json, refusal


def test_greedy_is_better_than_random():
    report = arena_json("compare", "cassino", "random", "greedy", "--margin", 100, "--seed", "a")
    assert (report["verdict"], report["forfeits"]) == ("better", 0)
    assert 0 < report["low"] < report["elo"] < report["high"]
    assert report["games"] % 2 == 0


@pytest.mark.slow
def test_a_bot_is_not_better_than_itself(tmp_path):
    (bot := tmp_path / "heron.py").write_text(TWO_LINE_BOT)
    done = arena("compare", "cassino", bot, bot, "--players", 3, "--jobs", 1)
    assert done.returncode == 0
    assert "is not better than" in done.stdout
    assert "+0 Elo" in done.stdout


@pytest.mark.slow
def test_it_gives_up_at_the_cap_and_tells_of_forfeits(serve):
    old, silent = serve("random").endpoint, serve(ScriptedBot(lambda *_: [])).endpoint
    done = arena("compare", "cassino", old, silent, "--teams", "--max-games", 6, "--json")
    report = json.loads(done.stdout)
    assert (report["verdict"], report["games"], done.returncode) == ("inconclusive", 6, 0)
    assert "NEW forfeited 6 games: it gave no answer" in done.stderr


@pytest.mark.slow
def test_a_table_that_does_not_exist_is_refused():
    done = arena("compare", "crapaud", "random", "greedy", "--players", 9)
    assert "2 to 6 players" in refusal(done)


@unix_only
def test_ctrl_c_keeps_the_estimate_and_the_log_and_a_pipe_hears_of_progress(tmp_path):
    log = tmp_path / "compared.arenalog"
    hasty = "from arena.cli import main, output; output.SILENCE = 0; main.main()"
    arguments = ["compare", "cassino", "random", "random", "--margin", "1", "--jobs", "1"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", hasty, *arguments, "--log", log], **pipes) as run:
        assert any("Elo" in line for line in run.stderr)
        run.send_signal(signal.SIGINT)
        said, _ = run.communicate(timeout=60)
    games = re.fullmatch(r"Stopped before a verdict.\n.* Elo .* after (\d+) games.\n", said)[1]
    assert run.returncode == 130
    assert command("verify", log).startswith(f"Verified: {games} games")
