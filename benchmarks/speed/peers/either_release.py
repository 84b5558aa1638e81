"""One measurement of whichever release is in the working folder. It uses only what both have."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

DIALLERS, SLOTS = 200, 8


@contextmanager
def match() -> Iterator[Callable[[float], float]]:
    """Decisions a second."""
    from arena.cli.players import started
    from arena.match.seed import Seed
    from benchmarks.speed.groups.matches import decisions

    with started(["random", "random"], "cassino", Seed.fresh()) as bots:
        yield lambda _: decisions(bots)


@contextmanager
def gateway() -> Iterator[Callable[[float], float]]:
    """Matches for each second of the gateway's processor."""
    from django.utils import timezone

    from benchmarks.rig.process import wait_for
    from benchmarks.rig.stack import done, new_league, stack

    with stack() as rig:
        rig.use_servers()
        league, relay = new_league([], start="manual"), rig.gateway()
        rig.host(rig.dialling_guests(league, DIALLERS))
        league.touch(start="automatic", opens=timezone.now(), paused=True)
        rig.service("scheduler")
        rig.service("worker", slots=SLOTS)

        def rate(seconds: float) -> float:
            before, spent = done(league), relay.cpu_seconds()
            league.touch(paused=False)
            wait_for(lambda: done(league) > before, "a match")
            time.sleep(seconds)
            league.touch(paused=True)
            wait_for(lambda: not league.matches.filter(state="running").exists(), "a pause")
            return (done(league) - before) / (relay.cpu_seconds() - spent)

        yield rate


if __name__ == "__main__":
    with {"match": match, "gateway": gateway}[sys.argv[1]]() as measure:
        for line in sys.stdin:
            sys.stdout.write(f"rate {measure(float(line))}\n")
