"""Bots that use their whole clock: what their slots cost, and whether they hold others up."""

import time
from collections import defaultdict
from collections.abc import Iterator
from statistics import mean, median

from django.db.models import Count

from benchmarks.rig.process import Process, megabytes, wait_for
from benchmarks.rig.stack import (
    Stack,
    done,
    listening_guests,
    new_league,
    require_no_forfeit,
    stack,
)
from benchmarks.speed.row import Row
from webui.leagues.models import League, Match, Participation

BOTS, SLOTS, ROUNDS = 60, 30, 3
GAMES = 4
"""At the usual 200 ms a move, a match then lasts 19 s."""
EMBEDDED_SLOTS = 4
"""As many as `arena up` has unless it is told otherwise."""


def rows() -> Iterator[Row]:
    with stack() as rig:
        league, _ = _sleepy_league(rig, slots=1)
        alone = _alone(league)
    with stack() as rig:
        league, worker = _sleepy_league(rig, SLOTS)
        rates = _side_by_side(league)
        size = megabytes(worker.family) / SLOTS
    yield Row(
        f"{BOTS} bots that sleep through their clock: {SLOTS} slots beside one",
        [rate / alone for rate in rates],
        f"{median(rates):,.0f} matches an hour beside {alone:.0f}",
        at_least=25,
    )
    detail = f"PSS, with its share of the worker's parent; {SLOTS} slots"
    yield Row("a waiting slot, under Celery", [size], detail, at_most=60, unit=" MB")
    detail = f"PSS, likewise; {EMBEDDED_SLOTS} slots"
    yield Row("a waiting slot, under arena up", [_embedded()], detail, at_most=60, unit=" MB")


def _sleepy_league(rig: Stack, slots: int) -> tuple[League, Process]:
    rig.use_servers()
    guests = listening_guests(BOTS, sleepers=BOTS)
    rig.host(guests)
    league = new_league(guests, games_per_match=GAMES)
    rig.service("scheduler")
    return league, rig.service("worker", slots=slots)


def _ends(league: League, matches: int) -> dict[int, list[float]]:
    """When each bot's matches ended, once each has played so many."""
    seats = Participation.objects.filter(match__league=league, match__state=Match.State.DONE)
    enough = seats.order_by().values("bot").annotate(played=Count("pk")).filter(played__gte=matches)
    wait_for(lambda: enough.count() == BOTS, "the matches", 600)
    ends = defaultdict(list)
    for bot, end in seats.order_by("match__finished_at").values_list("bot", "match__finished_at"):
        assert end is not None
        ends[bot].append(end.timestamp())
    return ends


def _side_by_side(league: League) -> list[float]:
    """Matches an hour in each round, from the time between the ends of each bot's matches."""
    ends = _ends(league, ROUNDS + 1).values()
    require_no_forfeit()
    return [3600 * SLOTS / mean(own[n + 1] - own[n] for own in ends) for n in range(ROUNDS)]


def _alone(league: League) -> float:
    wait_for(lambda: done(league) >= 2, "the matches")
    require_no_forfeit()
    played = league.matches.filter(state=Match.State.DONE).values_list("finished_at", flat=True)
    first, second, *_ = sorted(filter(None, played))
    return 3600 / (second - first).total_seconds()


def _embedded() -> float:
    with stack() as rig:
        rig.use_sqlite()
        guests = listening_guests(2 * EMBEDDED_SLOTS, sleepers=2 * EMBEDDED_SLOTS)
        rig.host(guests)
        running = new_league(guests).matches.filter(attempts__gt=0)
        arena = rig.arena_up(EMBEDDED_SLOTS)
        arena.wait_until(lambda: running.count() == EMBEDDED_SLOTS, "arena up")
        time.sleep(5)
        workers = [child for child in arena.children if "worker" in child.cmdline()]
        return megabytes(workers) / EMBEDDED_SLOTS
