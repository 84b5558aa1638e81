"""A worker that is told to stop in mid-match hands the match back."""

import signal
import sqlite3
import threading
from contextlib import closing

import psutil
import pytest

from tests.support.arenas import league_file
from tests.support.bots import ScriptedBot, hang
from tests.support.marks import thorough
from tests.support.programs import LIKE_A_MAC, eventually


def stop_the_arena(running, worker):
    running.process.terminate()


def stop_the_parent(running, worker):
    worker.send_signal(signal.SIGTERM)


def press_ctrl_c(running, worker):
    for process in [worker, *worker.children()]:
        process.send_signal(signal.SIGINT)


def stop_every_process(running, worker):
    for process in [*worker.children(), worker]:
        process.send_signal(signal.SIGTERM)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stop", "slots"),
    [
        (stop_the_arena, "no broker"),
        (stop_the_parent, "spawned"),
        (stop_every_process, "forked"),
        (stop_every_process, "no broker"),
        thorough(stop_the_arena, "forked"),
        thorough(stop_the_parent, "forked"),
        thorough(stop_the_parent, "no broker"),
        thorough(press_ctrl_c, "forked"),
        thorough(press_ctrl_c, "no broker"),
        thorough(stop_every_process, "spawned"),
    ],
)
def test_a_stopped_worker_hands_its_match_back_with_no_attempt_spent(
    start_arena, redis_url, serve, stop, slots
):
    asked = threading.Event()

    def thinks_for_ever(request, context):
        asked.set()
        return hang(request, context)

    bots = {"Heron": serve(ScriptedBot(thinks_for_ever)).endpoint, "Greedy": "greedy"}
    running = start_arena(
        league=league_file(bots, format="round-robin", bank="2m"),
        ARENA_BROKER_URL="" if slots == "no broker" else redis_url,
        **(LIKE_A_MAC if slots == "spawned" else {}),
    )
    assert asked.wait(60)
    children = psutil.Process(running.process.pid).children()
    (worker,) = [child for child in children if child.cmdline()[-1] == "worker"]
    with closing(sqlite3.connect(running.data / "arena.sqlite3", isolation_level=None)) as database:
        # So that the worker which takes its place does not deal again.
        database.execute("UPDATE leagues_league SET paused = 1")
        stop(running, worker)
        match = "SELECT state, attempts FROM leagues_match WHERE state != 'running'"
        assert eventually(lambda: database.execute(match).fetchall(), 30) == [("queued", 0)]
        assert database.execute("SELECT kind FROM leagues_incident").fetchall() == []
    assert running.stop() == 0
    assert "Traceback" not in running.errors()
