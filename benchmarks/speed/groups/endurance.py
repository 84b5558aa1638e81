"""Whether a worker's memory stays flat. This is the longest group by far."""

from collections.abc import Iterator

import psutil

from benchmarks.rig.process import wait_for
from benchmarks.rig.stack import listening_guests, new_league, stack
from benchmarks.speed.row import Row
from webui.leagues.models import Match

BOTS, MATCHES, WARM = 16, 10_000, 2000


def rows() -> Iterator[Row]:
    with stack() as rig:
        rig.use_servers()
        guests = listening_guests(BOTS)
        rig.host(guests)
        league = new_league(guests, rounds=100, games_per_match=2)
        rig.service("scheduler")
        worker = rig.service("worker", slots=1)

        def size_after(count: int) -> tuple[psutil.Process, float]:
            last = league.matches.filter(pk__gte=count, state=Match.State.DONE)
            wait_for(last.exists, f"match {count}", 3600)
            (slot,) = worker.children
            return slot, sum(each.memory_info().rss for each in worker.family) / 1e6

        (first, early), (second, late) = size_after(WARM), size_after(MATCHES)
    if first != second:
        raise RuntimeError("the slot was restarted")
    yield Row(
        f"a worker's memory after {MATCHES:,} matches in one slot, beside after {WARM:,}",
        [late / early],
        f"{late:.0f} MB beside {early:.0f}, resident, parent and slot; two games a match",
        at_most=1.05,
    )
