"""Bots that use their whole clock: what their slots cost, and whether they hold others up."""

import time
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import pairwise
from statistics import median

from django.db.models import Sum

from benchmarks.rig.process import Process, megabytes, wait_for
from benchmarks.rig.stack import Stack, done, listening_guests, new_league, stack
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
        alone = median(_rates(league, 1, laps=1))
    with stack() as rig:
        league, worker = _sleepy_league(rig, SLOTS)
        rates = _rates(league, SLOTS, ROUNDS)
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


def _rates(league: League, slots: int, laps: int) -> list[float]:
    """Matches an hour. A lap is as many matches as there are slots; the first is not timed."""
    wait_for(lambda: done(league) >= slots * (laps + 1), "the matches", 600)
    seats = Participation.objects.filter(match__league=league)
    if seats.aggregate(total=Sum("forfeits"))["total"]:
        raise RuntimeError("a bot that kept to its clock has forfeited")
    played = league.matches.filter(state=Match.State.DONE).order_by("finished_at")
    ends: Sequence[datetime] = [match.finished_at for match in played if match.finished_at]
    marks = ends[slots - 1 :: slots][: laps + 1]
    return [3600 * slots / (end - start).total_seconds() for start, end in pairwise(marks)]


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
