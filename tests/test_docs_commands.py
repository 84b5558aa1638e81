"""The commands that the manual shows, typed into a shell. Compose's have their own test."""

import os
import re
import select
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from google.protobuf import json_format

from arena.cli.main import build_app
from arena.v1.bot_pb2 import DecideRequest
from tests.support.arenas import RunningArena, league_file
from tests.support.bots import TWO_LINE_BOT
from tests.support.manual import PAGES, ROOT, blocks, pages_with, read
from tests.support.programs import arena, require

PATH = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
RUN_HERE = re.compile(r"(?m)^(?:arena|curl|grpcurl) .*")
RUNS_UNTIL_STOPPED = re.compile(r"arena (up|watch|bot serve|bot connect)\b")
MAKE_AN_ORGANISER = """
from workers.environment import set_up_django
set_up_django()
from webui.accounts.models import User
from webui.accounts.tokens import create_api_token
print(create_api_token(User.objects.create_user("reader", is_organiser=True), "manual"))
"""


def mentions():
    """Each `arena` command in a block or in running text, up to whatever follows it."""
    for page in [*PAGES, *ROOT.glob("starters/*/README.md")]:
        for line in re.findall(
            r"(?m)(?:^|`|\$ |site |migrate )arena ([a-z-][^`#|<>\n]*)", read(page)
        ):
            yield page.name, re.sub(r'"[^"]*"|[][]', "", line).split()


def test_every_command_and_flag_that_the_manual_names_exists():
    root, unknown = typer.main.get_command(build_app()), []
    for page, words in mentions():
        command, rest = root, list(words)
        while rest and rest[0] in getattr(command, "commands", ()):
            command = command.commands[rest.pop(0)]
        flags = {"--help"}.union(*(each.opts + each.secondary_opts for each in command.params))
        is_misspelt = hasattr(command, "commands") and rest and rest[0][0].islower()
        if is_misspelt or {word for word in rest if word.startswith("--")} - flags:
            unknown.append((page, words))
    assert len(list(mentions())) > 50
    assert unknown == []


@pytest.mark.parametrize("page", pages_with("console"))
def test_a_transcript_is_what_the_terminal_shows(tmp_path, page):
    for block in blocks(page, "console"):
        for line, shown in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n|\n)*)", block):
            program, *arguments = shlex.split(line)
            if program == "cat":
                (tmp_path / arguments[0]).write_text(shown)
            else:
                assert arena(*arguments, cwd=tmp_path).stdout.split() == shown.split()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """With an idle ladder, and a reader who is its organiser."""
    folder = tmp_path_factory.mktemp("manual")
    (folder / "league.toml").write_text(league_file({}, name="Cassino", matches_per_version=1))
    options = ["--league", folder / "league.toml"]
    running = RunningArena(folder / "arena-data", options, {"ARENA_MATCH_SLOTS": "1"})
    making = [sys.executable, "-c", MAKE_AN_ORGANISER]
    running.token = subprocess.check_output(making, cwd=folder, text=True).strip()
    yield running
    running.stop()


@pytest.fixture(scope="module")
def desk(site):
    """The folder in which the arena runs, with the files that the pages take for granted."""
    folder = site.data.parent
    for name in ("bot.py", "old.py"):
        (folder / name).write_text(TWO_LINE_BOT)
    (folder / "new.py").write_text(blocks("docs/author/python.md", "python")[0])
    request = json_format.Parse(blocks("docs/reference/protocol.md", "json")[0], DecideRequest())
    (folder / "game-3-step-17.decision").write_bytes(request.SerializeToString())
    shutil.copytree(ROOT / "examples", folder / "examples")
    (folder / "cup.toml").write_text(blocks("docs/organiser/first-league.md", "toml")[0])
    (folder / "people.csv").write_text("name,id\nAda,s1234567\n")
    assert arena("league", "roster", "cassino", "people.csv", cwd=folder).returncode == 0
    arena("play", "cassino", "greedy", "random", "--log", "match.arenalog", cwd=folder)
    return folder


def type_in(line, folder, environment):
    """What it prints. One that runs until it is stopped is stopped once it has spoken."""
    command = ["bash", "-c", f"exec {line}"]
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=folder, env=environment, text=True, **streams) as process:
        if RUNS_UNTIL_STOPPED.match(line):
            assert select.select([process.stdout], [], [], 60)[0], line
            said = process.stdout.readline()
            process.kill()
            assert re.search(r"http://|127\.0\.0\.1:|Connected", said), (line, said)
        else:
            said, _ = process.communicate("continue\n", timeout=120)
            only_previews = line.startswith("arena person erase") and "--yes" not in line
            assert process.returncode == (2 if only_previews else 0), (line, said)


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in pages_with("sh") if RUN_HERE.search("".join(blocks(page, "sh")))]
)
def test_the_commands_of_a_page_work_in_their_order(page, site, desk, serve):
    ours = {
        r"http://127\.0\.0\.1:8000|\bURL\b": site.url,
        "localhost:50051": serve("random").endpoint,
        "--port 50051": "--host 127.0.0.1 --port 0",
        "arena watch": "arena watch --no-browser",
        "^curl": "curl --fail --noproxy 127.0.0.1",
    }
    environment = os.environ | PATH | {"ARENA_API_TOKEN": site.token, "TOKEN": site.token}
    for line in RUN_HERE.findall("".join(blocks(page, "sh"))):
        require(line.split()[0], also_in=[Path(sys.executable).parent])
        for theirs, replacement in ours.items():
            line = re.sub(theirs, replacement, line)
        type_in(line, desk, environment)
