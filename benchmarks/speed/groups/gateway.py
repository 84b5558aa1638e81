"""Many bots on one gateway."""

import time
from collections.abc import Iterator

from django.db.models import Sum

from benchmarks.rig.process import megabytes, wait_for
from benchmarks.rig.stack import arrivals, done, new_league, stack
from benchmarks.speed.row import Row
from webui.leagues.models import Incident, Participation
from webui.leagues.schedule.rulings import proceed

BOTS, SLOTS, MATCHES = 200, 8, 200


def rows() -> Iterator[Row]:
    with stack() as rig:
        rig.use_servers()
        league = new_league([], start="manual")
        gateway = rig.gateway()
        bots = rig.host(rig.dialling_guests(league, BOTS))
        rig.service("scheduler")
        rig.service("worker", slots=SLOTS)
        started, cpu = time.monotonic(), gateway.cpu_seconds()
        proceed(league, None)
        wait_for(lambda: done(league) >= MATCHES, "the matches", 600)
        seconds, cpu = time.monotonic() - started, gateway.cpu_seconds() - cpu
        forfeits = Participation.objects.aggregate(total=Sum("forfeits"))["total"]
        yield Row(
            f"{BOTS} bots on one gateway: lost connections, forfeits and failed attempts",
            [arrivals(bots) - BOTS + forfeits + Incident.objects.count()],
            f"{MATCHES} matches in {seconds:.0f} s; the gateway: {megabytes(gateway.family):.0f}"
            f" MB, and {1000 * cpu / MATCHES:.0f} ms of CPU a match",
            at_most=0,
            unit="",
        )
