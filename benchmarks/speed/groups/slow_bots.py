"""Whether the quick bots' matches still flow when a quarter of the field is as slow as it may be.

The slow bots would hold every slot if they were let. They are known as slow from the start, as
they are after one match.
"""

import time
from collections.abc import Iterator
from statistics import median

from benchmarks.rig.process import wait_for
from benchmarks.rig.stack import listening_guests, new_league, require_no_forfeit, stack
from benchmarks.speed.row import Row
from webui.leagues.matches.queue import IS_SLOW
from webui.leagues.models import Bot, Match

BOTS, SLOTS = 40, 8
REPEATS, SECONDS = 3, 8.0


def rows() -> Iterator[Row]:
    for form, settings in [("ladder", {"precision": 1}), ("round-robin", {"rounds": 10})]:
        runs = [_quick_matches(n, format=form, **settings) for n in [0, BOTS // 4] * REPEATS]
        rates, slow = [rate for rate, _ in runs], max(held for _, held in runs)
        healthy, burdened = rates[0::2], rates[1::2]
        yield Row(
            f"{form}: matches among quick bots when a quarter are slow, beside when none is",
            [one / other for one, other in zip(burdened, healthy, strict=True)],
            f"{median(burdened):.1f} a second beside {median(healthy):.1f}; "
            f"slow matches held {slow} of {SLOTS} slots",
            # They are left half the slots, and that is more than enough to keep two cores busy.
            at_least=0.4,
        )


def _quick_matches(sleepers: int, **settings: object) -> tuple[float, int]:
    """Matches a second, and how many slow ones were running at the end."""
    with stack() as rig:
        rig.use_servers()
        guests = listening_guests(BOTS, sleepers)
        rig.host(guests)
        league = new_league(guests, (), **settings)
        Bot.objects.filter(name__in=[g.name for g in guests if g.sleeps]).update(slow=True)
        rig.service("scheduler")
        rig.service("worker", slots=SLOTS)
        quick = league.matches.filter(state=Match.State.DONE).exclude(IS_SLOW)
        wait_for(lambda: quick.count() >= 2 * SLOTS, "the first matches")
        before = quick.count()
        time.sleep(SECONDS)
        rate = (quick.count() - before) / SECONDS
        require_no_forfeit()
        return rate, league.matches.filter(IS_SLOW, state=Match.State.RUNNING).count()
