"""What the scheduler costs when there is nothing to play."""

import time
from collections.abc import Iterator

from django.db.models import F
from django.utils import timezone

from benchmarks.rig.process import wait_for
from benchmarks.rig.stack import Stack, listening_guests, new_league, stack
from benchmarks.speed.row import Row
from webui.leagues.bots.presence import PROBE_EVERY
from webui.leagues.models import Bot, League

LEAGUES, DIALLERS, LISTENERS = 100, 1000, 100
SECONDS = PROBE_EVERY.total_seconds()


def rows() -> Iterator[Row]:
    with stack() as rig:
        rig.use_servers()
        for number in range(LEAGUES):
            new_league([], name=f"Ladder {number}", format="ladder")
        rig.service("scheduler")
        rig.service("worker")
        at_rest = League.objects.filter(state=League.State.IDLE, rated_revision=F("revision"))
        wait_for(lambda: at_rest.count() == LEAGUES, "the ladders")
        yield _share(rig, f"with {LEAGUES} leagues", at_most=5)

    with stack() as rig:
        rig.use_servers()
        league = new_league([], format="ladder", start="manual")
        guests = rig.dialling_guests(league, DIALLERS)
        # As if each had passed its trial on an earlier day.
        Bot.objects.update(described_at=timezone.now())
        rig.gateway()
        rig.host(guests)
        rig.service("worker")
        rig.service("scheduler")
        time.sleep(SECONDS)
        wait_for(lambda: not Bot.objects.filter(probe_at__lte=timezone.now()).exists(), "probes")
        yield _share(rig, f"with {DIALLERS:,} bots that dial out", at_most=5)

    with stack() as rig:
        rig.use_servers()
        rig.host(guests := listening_guests(LISTENERS))
        new_league(guests, format="ladder", start="manual")
        rig.service("worker")
        rig.service("scheduler")
        wait_for(lambda: not Bot.objects.filter(described_at=None).exists(), "the first probes")
        yield _share(rig, f"with {LISTENERS} bots that have a port")


def _share(rig: Stack, work: str, at_most: float | None = None) -> Row:
    time.sleep(3)
    names = [name for name in ("scheduler", "postgres", "gateway") if name in rig.processes]
    before = {name: rig.processes[name].cpu_seconds() for name in names}
    time.sleep(SECONDS)
    spent = {n: 100 * (rig.processes[n].cpu_seconds() - before[n]) / SECONDS for n in names}
    own = [spent.pop("scheduler")]
    others = ", ".join(f"{name} {share:.1f}%" for name, share in spent.items())
    return Row(f"an idle scheduler {work}", own, others, at_most=at_most, unit="% of a core")
