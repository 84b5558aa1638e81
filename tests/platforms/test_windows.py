"""The README's steps for Windows, under Wine."""

import re
import shlex
import signal
import socket
from contextlib import suppress

import psutil
import pytest

from tests.platforms import wine
from tests.support.bots import TWO_LINE_BOT
from tests.support.compose import PASSWORD, Visitor, steady_port
from tests.support.manual import blocks
from tests.support.programs import eventually

pytestmark = [pytest.mark.slow, pytest.mark.thorough]

MAKE, INSTALL, UP, TEST = (
    [word.strip('"') for word in shlex.split(line, posix=False)]
    for line in blocks("README.md", "bat")[0].splitlines()
)
ARENA = UP[0]
CORE = [
    "tests/arena/cli/test_play.py",
    "tests/arena/folders",
    "tests/arena/games/crapaud",
    "tests/arena/match",
    "tests/releases",
    "tests/webui/api",
]


@pytest.fixture(scope="module", autouse=True)
def _installed():
    wine.set_up()
    assert MAKE[0] == "py", "Windows' launcher, which finds Python"
    wine.run(wine.PYTHON, *MAKE[1:])
    wine.run(*INSTALL)


@pytest.fixture
def site(tmp_path):
    port = steady_port()
    process = wine.start(*UP, "--port", port, "--data", f"Z:{tmp_path}", ARENA_MATCH_SLOTS="2")
    greeting = ""
    while "Ctrl-C" not in greeting:
        line = process.stdout.readline()
        assert line, greeting
        greeting += line
    site = Visitor(f"http://127.0.0.1:{port}")
    site.port, site.process = port, process
    yield site
    for each in wine.programs():
        with suppress(psutil.NoSuchProcess):
            each.kill()
    process.stdout.close()
    process.wait()


def test_the_tests_are_collected_and_a_core_of_them_passes():
    collected = re.search(r"(\d+)/\d+ tests collected", wine.run(*TEST, "--collect-only", "-q"))
    assert int(collected[1]) > 2500
    assert (
        int(re.search(r"(\d+) passed", wine.run(*TEST, "-n", 2, "--dist", "loadfile", *CORE))[1])
        > 200
    )


def test_a_bot_plays_at_home_connects_and_is_rated(site):
    (wine.CLONE / "heron.py").write_text(TWO_LINE_BOT)
    assert "heron" in wine.run(ARENA, "play", "cassino", "heron.py", "greedy", "--games", 2)
    site.send("/sign-up/", username="ann", password1=PASSWORD, password2=PASSWORD)
    token = re.search(r'id="token">(\w+)', site.send("/account/", name="laptop"))[1]
    bot = ["heron.py", "--site", site.url]
    wine.run(ARENA, "bot", "submit", *bot, ARENA_API_TOKEN=token)
    with wine.start(ARENA, "bot", "connect", *bot, ARENA_API_TOKEN=token) as connected:
        try:
            eventually(lambda: "heron" in site.leaders("cassino"))
        finally:
            connected.kill()
    played = [each for match in site.matches("cassino", "done") for each in match["entrants"]]
    assert {each["forfeits"] for each in played} == {0}


@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"], ids=["Ctrl-C", "ended"])
def test_stopping_leaves_no_process_and_no_port(site, stop):
    eventually(lambda: site.leaders("cassino"))
    # The command starts the environment's python.exe, and that starts the real one.
    commands = [each for each in wine.programs() if "--data" in each.cmdline()]
    max(commands, key=psutil.Process.create_time).send_signal(signal.Signals[stop])
    eventually(lambda: not wine.programs(), 60)
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", site.port))
    assert "Traceback" not in site.process.stdout.read()
