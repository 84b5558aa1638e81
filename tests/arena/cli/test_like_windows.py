"""The author's commands, in a Python that has been stripped of what Windows lacks."""

import os
import re
import subprocess
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.support.bots import TWO_LINE_BOT
from tests.support.programs import ARENA, LIKE_WINDOWS

pytestmark = pytest.mark.slow

BOT = """
NAME = "鷺"

async def decide(decision):
    decision.note = "♥"
    assert decision.step < 40, "♦"
    return decision.moves[0]
"""


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    folder = tmp_path_factory.mktemp("windows")
    (folder / "鷺.py").write_text(BOT, encoding="utf-8")
    (folder / "noisy.py").write_text(f"{TWO_LINE_BOT}print('♠')", encoding="utf-8")
    rows = "match,game,side,bot,place\n1,1,0,鷺,1\n1,1,1,Heron,2\n"
    (folder / "results.csv").write_text(rows, encoding="utf-8")

    @contextmanager
    def start(command):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "cp1252"}
        words, environment = [*ARENA, *command.split()], os.environ | LIKE_WINDOWS
        with subprocess.Popen(words, cwd=folder, env=environment, **pipes) as process:
            try:
                yield process
            finally:
                process.kill()

    return start


@pytest.fixture(scope="module")
def run(started):
    def run(command, code=0):
        with started(command) as process:
            said, complaints = process.communicate(timeout=120)
        assert process.returncode == code, complaints
        return said

    return run


@pytest.fixture(scope="module")
def log(run):
    assert "\\u9dfa" in run("play cassino 鷺.py noisy.py --games 2 --log match.arenalog")
    return "match.arenalog"


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("games", "crapaud"),
        ("moves cassino --table 5♥ --hand 5♠", "take 5S: 5H"),
        ("show match.arenalog", "\\u9dfa"),
        ("verify match.arenalog", "Verified"),
        ("rate results.csv", "\\u9dfa"),
        ("compare crapaud random 鷺.py --max-games 2 --jobs 1", "games"),
        ("bot new 鷺", "bot.py"),
    ],
    ids=["games", "moves", "show", "verify", "rate", "compare", "new"],
)
def test_a_command_runs_and_prints_any_name(run, log, command, expected):
    assert expected in run(command)


def test_a_served_bot_is_checked_and_asked(run, started):
    with started("bot serve 鷺.py --host 127.0.0.1 --port 0") as server:
        listening = next(line for line in server.stdout if "listening" in line)
        endpoint = listening.split()[-1]
        assert "\\u2666" in run(f"bot check {endpoint} --game cassino --save .", code=1)
        assert "Move: " in run("bot ask greedy fault-1.decision")


def test_watch_serves_its_scripts_as_scripts(started, log):
    fetch = build_opener(ProxyHandler({})).open
    with started(f"watch {log} --no-browser") as server:
        address = re.search(r"http://\S+(?=/)", server.stdout.readline())[0]
        with fetch(address, timeout=30) as page:
            script = re.search(r'src="(/static/[^"]+\.js)"', page.read().decode())[1]
        with fetch(address + script, timeout=30) as response:
            assert response.headers.get_content_type() == "text/javascript"
