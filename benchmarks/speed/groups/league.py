"""What the platform adds to the cost of refereeing."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator, Sequence

from arena.bots import greedy
from arena.wire.client.remote import play_remotely
from arena.wire.logfile.log import encode_log
from benchmarks.rig.bots import Guest
from benchmarks.rig.process import wait_for
from benchmarks.rig.stack import Stack, done, listening_guests, new_league, remote, stack
from benchmarks.speed.row import Row
from webui.leagues.models import League, Match
from webui.leagues.schedule.rulings import pause, resume

BOTS, SLOTS = 16, 4
MATCHES, REPEATS = 60, 5


def rows() -> Iterator[Row]:
    with stack() as rig:
        rig.use_servers()
        guests = listening_guests(BOTS)
        rig.host(guests)
        league = new_league(guests, rounds=10)
        rig.service("scheduler")
        rig.service("worker", slots=SLOTS)
        _through_the_platform(rig, league, 2 * SLOTS)
        ratios, costs, bare, wall = [], Counter[str](), 0.0, 0.0
        for _ in range(REPEATS):
            started = time.monotonic()
            matches, cost = _through_the_platform(rig, league, MATCHES)
            wall += (time.monotonic() - started) / len(matches) / REPEATS
            alone = _bare(rig, league, guests, matches)
            ratios.append(alone / sum(cost.values()))
            costs.update({name: 1000 * seconds / REPEATS for name, seconds in cost.items()})
            bare += 1000 * alone / REPEATS
    shares = ", ".join(f"{name} {milliseconds:.0f}" for name, milliseconds in costs.most_common())
    yield Row(
        "a league on Celery, Redis and PostgreSQL, beside the bare referee, for each busy core",
        ratios,
        f"CPU ms a match: bare {bare:.0f}; league {shares}. {1 / wall:.1f} matches a second",
        at_least=0.85,
    )


def _through_the_platform(
    rig: Stack, league: League, count: int
) -> tuple[list[Match], dict[str, float]]:
    """Some more matches, and the CPU seconds that each process spent on each."""
    earlier = list(league.matches.filter(state=Match.State.DONE).values_list("pk", flat=True))
    before = {name: process.cpu_seconds() for name, process in rig.processes.items()}
    resume(league, None)
    wait_for(lambda: done(league) >= len(earlier) + count, "the matches")
    pause(league, None)
    wait_for(lambda: not league.matches.filter(state=Match.State.RUNNING).exists(), "a pause")
    spent = {name: each.cpu_seconds() - before[name] for name, each in rig.processes.items()}
    matches = list(
        league.matches.filter(state=Match.State.DONE).exclude(pk__in=earlier).with_bots()
    )
    return matches, {name: seconds / len(matches) for name, seconds in spent.items()}


def _bare(rig: Stack, league: League, guests: Sequence[Guest], matches: Sequence[Match]) -> float:
    """CPU seconds for each of the same tables, up to its log's bytes. The bots' are included."""
    bots = {guest.name: remote(guest) for guest in guests}
    tables = [[bots[seat.bot.name] for seat in match.participations.all()] for match in matches]
    before = time.process_time() + rig.processes["bots"].cpu_seconds()
    for table in tables:
        encode_log(asyncio.run(play_remotely(league.new_plan(), table, greedy.stand_in)).log)
    return (time.process_time() + rig.processes["bots"].cpu_seconds() - before) / len(tables)
