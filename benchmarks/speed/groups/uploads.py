"""How soon an upload is ready, and what idle uploaded bots cost. It needs Docker."""

import time
from collections.abc import Iterator
from contextlib import closing

from arena.sandbox.engine import require_engine
from arena.sandbox.restrictions import OWNER_LABEL
from benchmarks.rig.process import wait_for
from benchmarks.rig.stack import new_league, stack, upload
from benchmarks.speed.row import Row
from webui.leagues.bots.presence import PROBE_EVERY
from webui.leagues.models import Bot, League, Upload
from webui.leagues.uploads.runners import cores

REPETITIONS, IDLE = 7, 200


def rows() -> Iterator[Row]:
    with stack() as rig:
        postgres, _ = rig.use_servers()
        runner = rig.runner()
        scheduler = rig.service("scheduler")
        rig.service("worker", slots=4)
        league = new_league((), format="ladder", start="manual")
        wait_for(cores, "the runner")
        # The worker listens for builds from its next heartbeat on.
        _seconds_until_ready("First", league)
        waits = [_seconds_until_ready(f"Quick {number}", league) for number in range(REPETITIONS)]
        work = "a small Python bot, from its upload until it is ready"
        yield Row(work, waits, "on Celery, with its trial", at_most=10, unit=" s")

        for number in range(IDLE - Bot.objects.count()):
            upload(f"Idle {number}", league)
        wait_for(lambda: not Upload.objects.pending().exists(), "the builds", 1800)
        wait_for(lambda: not runner.containers(), "the last container to go")
        # The engine picks its events by whole seconds.
        time.sleep(1)
        due = dict(Bot.objects.values_list("pk", "probe_at"))
        began, before = time.time(), scheduler.cpu_seconds() + postgres.cpu_seconds()
        time.sleep(seconds := 2 * PROBE_EVERY.total_seconds())
        share = (scheduler.cpu_seconds() + postgres.cpu_seconds() - before) / seconds
        probes = sum(due[pk] != at for pk, at in Bot.objects.values_list("pk", "probe_at"))
        made = _containers_made(runner.client.describe().name, began) + len(runner.containers())
        ready = Upload.objects.filter(state=Upload.State.READY).count()
    detail = f"the scheduler and PostgreSQL use {share:.0%} of a core"
    work = f"containers and probes for {ready} idle uploaded bots, in {seconds:g} s"
    yield Row(work, [made + probes], detail, at_most=0, unit="")


def _seconds_until_ready(name: str, league: League) -> float:
    began = time.monotonic()
    ready = Upload.objects.filter(pk=upload(name, league).pk, state=Upload.State.READY)
    wait_for(ready.exists, name)
    return time.monotonic() - began


def _containers_made(runner: str, since: float) -> int:
    ours = {"event": "create", "label": f"{OWNER_LABEL}={runner}"}
    with closing(require_engine()) as engine:
        return len(list(engine.events(int(since), int(time.time()), ours, decode=True)))
