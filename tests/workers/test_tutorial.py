"""docs/author/first-bot.md, followed in a browser and on a terminal."""

import os
import re
import select
import signal
import subprocess
from pathlib import Path

import pytest

from tests.support.programs import ARENA, eventually, require

pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
pytestmark = pytest.mark.slow

TUTORIAL = Path(__file__).parents[2] / "docs/author/first-bot.md"


class Terminal:
    def __init__(self, line, folder):
        self._screen, keyboard = pty.openpty()
        self.shown = ""
        self.process = subprocess.Popen(
            [*ARENA, *line.removeprefix("arena ").split()],
            cwd=folder,
            env=os.environ | {"HOME": str(folder), "XDG_CONFIG_HOME": str(folder / "config")},
            start_new_session=True,
            **dict.fromkeys(["stdin", "stdout", "stderr"], keyboard),
        )
        os.close(keyboard)

    def wait_for(self, words):
        while words not in self.shown:
            assert select.select([self._screen], [], [], 60)[0], self.shown
            self.shown += os.read(self._screen, 4096).decode()

    def type_unseen(self, line):
        eventually(lambda: not termios.tcgetattr(self._screen)[3] & termios.ECHO)
        os.write(self._screen, f"{line}\n".encode())

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._screen)


@pytest.fixture
def terminal(tmp_path):
    opened = []

    def run(line):
        opened.append(Terminal(line, tmp_path))
        return opened[-1]

    yield run
    for each in opened:
        each.close()


@pytest.fixture
def site(start_arena, page):
    running = start_arena()
    page.goto(f"{running.url}/sign-up/")
    page.fill("[name=username]", "ann")
    for field in page.locator("[type=password]").all():
        field.fill("a long password")
    page.click("main button")
    return running


def test_three_commands_put_a_bot_on_the_leaderboards(site, page, terminal, tmp_path):
    block = re.search(r"```sh\n(.*?)```", TUTORIAL.read_text(), re.DOTALL)[1]
    new, submit, connect = block.replace("http://127.0.0.1:8000", site.url).splitlines()
    page.get_by_role("link", name="Account").click()
    page.fill("[name=name]", "laptop")
    page.get_by_role("button", name="Make a token").click()
    token = page.inner_text("#token")

    assert terminal(new).process.wait(60) == 0
    submitting = terminal(submit)
    submitting.wait_for("Paste it here")
    submitting.type_unseen(token)
    submitting.wait_for(connect)
    connected = terminal(connect)
    connected.wait_for("Connected as heron")
    eventually(lambda: all("heron" in site.leaders(slug) for slug in ("cassino", "crapaud")))

    listening = subprocess.check_output([require("ss"), "-Hltnp"], text=True)
    assert f"pid={connected.process.pid}," not in listening
    (kept,) = [file for file in (tmp_path / "config").rglob("*") if file.is_file()]
    assert (kept.read_text(), kept.stat().st_mode & 0o777) == (token, 0o600)
    connected.process.send_signal(signal.SIGINT)
    assert connected.process.wait(60) == 0
    entrants = [e for match in site.matches("cassino", "done") for e in match["entrants"]]
    assert {entrant["forfeits"] for entrant in entrants} == {0}
    assert token not in submitting.shown + connected.shown
    assert site.errors() == ""


@pytest.mark.thorough
def test_the_sites_page_gives_a_line_that_connects_the_bot(site, page, terminal, tmp_path):
    (tmp_path / "bot.py").write_text(page.locator("pre", has_text="def decide").inner_text())
    page.fill("[name=name]", "Pike")
    page.get_by_role("button", name="Check and enter").click()
    terminal(page.inner_text("#connect-command")).wait_for("Connected as Pike")
    assert eventually(lambda: "Pike" in site.leaders("cassino"))
