"""Folders and executables as PLAYERs, in the real commands."""

import os
import subprocess
import sys

import pytest

from arena.cli.players import started
from arena.folders.files import folder_version
from arena.match.seed import Seed
from arena.wire.client.describe import describe
from tests.support.bots import TWO_LINE_BOT
from tests.support.folders import LINES_TOML, lines_program, served, write_decision, write_folder
from tests.support.marks import unix_only
from tests.support.programs import (
    ARENA,
    arena,
    arena_json,
    eventually,
    is_running,
    refusal,
    require,
)

WEIGHTS = "assert open('weights.txt').read() == 'heavy'\n"
HELPER = """\
import os, subprocess, sys
helper = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(120)"])
with open("pids.log", "a") as pids:
    print(os.getpid(), helper.pid, file=pids)
"""
GRPC_TOML = 'runtime = "python"\nrun = "python server.py"\nprotocol = "grpc"\n'
SERVER = """\
import os
from arena.sdk.bot import Bot
from arena.sdk.server import start_server
from arena.sdk.service import BotService
secret = os.environ.get("ARENA_BOT_SECRET", "")
service = BotService(Bot(decide, "", "own"), secret=secret)
start_server(service, os.environ["HOST"], int(os.environ["PORT"])).server.wait_for_termination(120)
"""
KINDS = {
    "python": {"bot.py": WEIGHTS + HELPER + TWO_LINE_BOT},
    "lines": {"bot.toml": LINES_TOML, "bot.py": WEIGHTS + HELPER + lines_program()},
    "grpc": {"bot.toml": GRPC_TOML, "server.py": WEIGHTS + HELPER + TWO_LINE_BOT + SERVER},
}


def folder_of(kind, tmp_path):
    return write_folder(tmp_path / "Héron $(x) & co", {"weights.txt": "heavy", **KINDS[kind]})


def survivors(folder):
    pids = (folder / "pids.log").read_text().split()
    assert pids
    return list(filter(is_running, pids))


@unix_only
def test_every_kind_plays_in_its_own_folder_and_leaves_no_process(tmp_path):
    folders = [folder_of(kind, tmp_path / kind) for kind in KINDS]
    script = write_folder(tmp_path, {"pike": f"#!{sys.executable}\n{lines_program()}"}) / "pike"
    script.chmod(0o755)
    report = arena_json("play", "cassino", *folders, "pike", "--games", 4, cwd=tmp_path)
    name = folders[0].name
    assert [(player["name"], player["forfeits"]) for player in report["players"]] == [
        *((name, 0), (f"{name} 2", 0), (f"{name} 3", 0), ("pike", 0))
    ]
    eventually(lambda: not any(map(survivors, folders)))


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_a_folder_is_asked_and_served_with_its_version_and_its_secret(tmp_path, kind):
    folder, decision = folder_of(kind, tmp_path), write_decision(tmp_path / "a.decision")
    assert "Move: " in arena("bot", "ask", folder.name, decision.name, cwd=tmp_path).stdout
    with served(folder, env=os.environ | {"ARENA_BOT_SECRET": "ours"}) as (process, words):
        assert f"{folder_version(folder, is_built=False)[:12]})" in words
        assert "refused our secret" in refusal(arena("bot", "ask", words[-1], decision))
        process.terminate()
        assert process.wait(60) == 0
    eventually(lambda: not survivors(folder))


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_what_bot_toml_says_of_a_bot_replaces_what_it_says_itself(tmp_path, kind):
    toml = KINDS[kind].get("bot.toml", 'runtime = "python"\n')
    stated = 'name = "pike"\ngames = ["crapaud"]\ntable_sizes = [3]'
    folder = write_folder(folder_of(kind, tmp_path), {"bot.toml": toml + stated})
    with started([str(folder)], None, Seed.fresh()) as (bot,):
        said = describe(bot.route)
    assert (said.name, said.games, said.table_sizes) == ("pike", {"crapaud"}, (3,))


@pytest.mark.slow
def test_a_folder_is_built_once_and_checked_and_compared(tmp_path):
    toml = f'{LINES_TOML}games = ["cassino"]\nbuild = "echo built && echo 0 > build/move"'
    program = lines_program("print(open('build/move').read(), flush=True)")
    write_folder(tmp_path, {"bot.toml": toml, "bot.py": program})
    assert arena_json("bot", "check", tmp_path, "--move-time", 60_000)["faults"] == []
    done = arena("compare", "cassino", ".", ".", "--max-games", 2, "--jobs", 1, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "built\n")
    assert "does not play crapaud" in arena("play", "crapaud", tmp_path, "random").stderr


@pytest.mark.parametrize("command", ["play", pytest.param("serve", marks=pytest.mark.slow)])
def test_a_program_and_its_children_do_not_outlive_a_command_that_is_killed(tmp_path, command):
    stuck = f"{HELPER}print('started', file=sys.stderr)\nimport time\ntime.sleep(120)"
    write_folder(tmp_path, {"bot.toml": LINES_TOML, "bot.py": stuck})
    words = {"play": "play cassino . .", "serve": "bot serve . --host 127.0.0.1 --port 0"}[command]
    with subprocess.Popen([*ARENA, *words.split()], cwd=tmp_path, stderr=subprocess.PIPE) as run:
        assert run.stderr.readline().startswith(b"started")
        run.kill()
    eventually(lambda: not survivors(tmp_path))


@pytest.mark.slow
def test_a_server_that_exits_loses_that_call_and_is_started_again(tmp_path):
    once = """\
def decide(decision):
    if not os.path.exists("died"):
        open("died", "w").close()
        os._exit(7)
    return decision.moves[0]
"""
    write_folder(tmp_path, {"bot.toml": GRPC_TOML, "server.py": once + SERVER})
    done = arena("play", "cassino", tmp_path, "random", "--games", 2)
    assert "forfeited 1 game: it reported an error" in done.stderr
    assert "ended with exit code 7 before it answered" in done.stderr


def test_a_build_that_fails_is_shown_in_the_compilers_own_words(tmp_path):
    require("g++")
    write_folder(tmp_path, {"bot.toml": 'runtime = "cpp"', "bot.cpp": "int main() { oops; }"})
    done = arena("play", "cassino", tmp_path, "random", "--json")
    *compiler, ours = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert any("bot.cpp:1:" in line and "oops" in line for line in compiler)
    assert "ended with exit code 1: fix what it reports above" in ours


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "told"),
    [
        ('run = "no-such-program"', 'cannot find "no-such-program": install it'),
        ('run = "./bot.sh"', "chmod +x"),
        ('run = "true"\nprotocol = "grpc"', "ended with exit code 0 before it listened"),
    ],
)
def test_a_program_that_cannot_start_gets_one_line(tmp_path, settings, told):
    write_folder(tmp_path, {"bot.toml": f'runtime = "sh"\n{settings}', "bot.sh": "#!/bin/sh\n"})
    assert told in refusal(arena("bot", "serve", tmp_path, "--host", "127.0.0.1", "--port", 0))
