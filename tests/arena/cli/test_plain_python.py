"""A file that works under plain Python works as a bot, and does the same in every command."""

import os
import signal
import subprocess

import pytest

from arena.v1.bot_pb2 import DecideRequest
from arena.v1.bot_pb2_grpc import BotServiceStub
from tests.support.bots import Served, plan_for, referee
from tests.support.folders import served, write_decision, write_folder
from tests.support.programs import arena, eventually, is_running

POOLS = """\
import atexit, multiprocessing, os, signal, sqlite3, sys
from concurrent.futures import ProcessPoolExecutor

spawned = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
if multiprocessing.parent_process() is None:
    assert len(sys.argv) == 1
    database = sqlite3.connect(":memory:")
    notes = open("notes.txt", "w")
    atexit.register(print, "goodbye", file=notes)

def think(decision):
    return os.getpid(), decision.view.legal_moves().moves[-1]

if multiprocessing.parent_process() is None:
    forked = multiprocessing.get_context("fork").Pool(1)

{prefix}def decide(decision):
    database.execute("select 1")
    signal.signal(signal.SIGALRM, signal.SIG_IGN)
    for pid, move in (spawned.submit(think, decision).result(), forked.apply(think, [decision])):
        print(pid, file=notes)
    if decision.step == 1:
        with multiprocessing.get_context("fork").Pool(2) as brief:
            brief.apply(os.getpid)
    return move
"""


def assert_it_ended_tidily(folder):
    *pids, last = (folder / "notes.txt").read_text().split()
    assert (len(set(pids)), last) == (2, "goodbye")
    assert not any(map(is_running, set(pids)))


def forfeits(words, serve):
    bot = Served(None, int(words[-1].rpartition(":")[2]))
    match = referee(plan_for(), bot, serve("random"))
    return [note.text for note in match.notes[0]], [r.faults for r in match.log.header.results]


def test_pools_sqlite_and_signals_work_in_play(tmp_path):
    write_folder(tmp_path, {"my.bot-2.py": POOLS.format(prefix="")})
    done = arena("play", "cassino", "my.bot-2.py", "random", "--games", 2, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert_it_ended_tidily(tmp_path)


@pytest.mark.slow
def test_they_work_in_ask(tmp_path):
    write_folder(tmp_path, {"bot.py": POOLS.format(prefix="")})
    done = arena("bot", "ask", "bot.py", write_decision(tmp_path / "a.decision"), cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert_it_ended_tidily(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("prefix", ["", "async "])
def test_they_work_in_serve_and_take_ctrl_c_quietly(tmp_path, serve, prefix):
    write_folder(tmp_path, {"bot.py": POOLS.format(prefix=prefix)})
    options = {"cwd": tmp_path, "process_group": 0, "stderr": subprocess.PIPE}
    with served("bot.py", **options) as (process, words):
        assert forfeits(words, serve) == ([], [(), ()])
        assert process.poll() is None
        os.killpg(process.pid, signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 0
    assert_it_ended_tidily(tmp_path)


@pytest.mark.slow
def test_a_bot_that_hangs_in_c_code_answers_the_next_match_and_can_be_stopped(tmp_path, serve):
    source = """\
import ctypes, os
def decide(decision):
    if not os.path.exists("stuck"):
        open("stuck", "w").close()
        ctypes.CDLL(None).system(b"exec sleep 120")
    return decision.moves[0]
"""
    write_folder(tmp_path, {"bot.py": source})
    bot_file = tmp_path / "bot.py"
    with served(bot_file, cwd=tmp_path, stderr=subprocess.PIPE) as (process, words):
        bot = Served(None, int(words[-1].rpartition(":")[2]))
        with bot.route.open() as channel:
            request = DecideRequest.FromString(write_decision(tmp_path / "a").read_bytes())
            stuck = BotServiceStub(channel).Decide.future(request)
            eventually((tmp_path / "stuck").exists)
            answered = BotServiceStub(channel).Decide(request, 60)
            assert answered.answers[0].WhichOneof("choice") == "index"
            process.terminate()
            assert "Ctrl-C again" in process.stderr.readline()
            process.terminate()
            assert process.wait(60) == 0
            assert stuck.exception() is not None


@pytest.mark.slow
def test_a_file_that_uses_a_spawned_pool_as_it_loads_does_not_start_pools_for_ever(tmp_path):
    source = """\
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
def decide(decision): ...
with open("loads", "a+") as loads:
    loads.write(".")
    assert loads.tell() < 4
ProcessPoolExecutor(1, multiprocessing.get_context("spawn")).submit(decide, 1).result()
"""
    write_folder(tmp_path, {"bot.py": source})
    done = arena("bot", "serve", "bot.py", "--host", "127.0.0.1", "--port", 0, cwd=tmp_path)
    assert (done.returncode, (tmp_path / "loads").read_text()) == (2, "..")
    assert "cannot start its pool while it loads" in done.stderr


def test_a_file_keeps_the_callers_folder_and_is_told_where_its_weights_are(tmp_path):
    files = {"heron/bot.py": "def decide(d):\n    open('weights.json')", "heron/weights.json": ""}
    decision = write_decision(write_folder(tmp_path, files) / "a.decision")
    done = arena("bot", "ask", "heron/bot.py", decision, cwd=tmp_path)
    assert 'open Path(__file__).parent / "weights.json"' in done.stderr.splitlines()[-1]
