"""Real Celery workers, on a real Redis and a real PostgreSQL."""

import os
import signal
import threading

import celery
import redis

from tests.support.arenas import league_file
from tests.support.bots import ScriptedBot, first_moves
from tests.support.marks import unix_only
from tests.support.programs import arena, eventually, is_running


@unix_only
def test_a_league_survives_repeated_tasks_a_flushed_broker_and_a_killed_worker(
    start_arena, postgres_url, redis_url, serve
):
    asked, go_on = threading.Event(), threading.Event()

    def holds_its_first_call(request, context):
        asked.set()
        go_on.wait(60)
        return first_moves(request)

    heron = ScriptedBot(holds_its_first_call)
    bots = {"Heron": serve(heron).endpoint, "Greedy": "greedy", "Random": "random"}
    running = start_arena(
        league=league_file(bots, format="round-robin", games_per_match=8, bank="2m"),
        ARENA_DATABASE_URL=postgres_url,
        ARENA_BROKER_URL=redis_url,
        ARENA_LEASE_SECONDS="4",
    )
    assert asked.wait(60)
    workers = [pid for pid, command in running.descendants().items() if command.endswith("worker")]
    assert len(workers) == 3, "Celery's parent process and its two children"
    for pid in workers:
        os.kill(pid, signal.SIGKILL)
    redis.from_url(redis_url).flushall()
    go_on.set()
    with celery.Celery(broker=redis_url, set_as_current=False, fixups=[]) as stranger:
        for match_id in [1, 2, 3] * 3:
            stranger.send_task("arena.referee", [match_id], queue="matches")

    running.wait_for("cup", "finished")
    matches = running.matches("cup", "done")
    assert len(matches) == len(running.api("leagues/cup/matches")["items"]) == 3
    assert {entrant["forfeits"] for match in matches for entrant in match["entrants"]} == {0}
    assert len({request.match_id for request in heron.requests}) == 3
    assert len(heron.finished) == 2

    def games():
        return [row["games"] for row in running.api("leagues/cup/standings")["items"]]

    eventually(lambda: games() == [16, 16, 16])
    audit = arena("league", "audit", "cup", "--data", running.data, env=running.environment)
    assert audit.returncode == 0, audit.stdout + audit.stderr
    children = running.descendants()
    assert running.stop() == 0
    assert "Traceback" not in running.errors()
    assert not any(map(is_running, children))
