"""Everybody meets everybody, and all play the same number of matches."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from math import comb

from arena.rating.formats.tournament import (
    Draw,
    Placing,
    Table,
    Tournament,
    draw_from,
    mean_score,
    total,
)

DEPENDS_ON_RESULTS = False
EVERY_TABLE_UP_TO = 100
"""With three sides or more the possible tables soon run into thousands."""


def next_draw(tournament: Tournament) -> Draw | None:
    return draw_from(_schedule(tuple(tournament.seeds), tournament.sides), tournament)


def ranking(tournament: Tournament) -> list[Placing]:
    """By match points, then by the share of games won."""
    placings = [
        Placing(bot, total([meeting.points(bot) for meeting in results]), mean_score(bot, results))
        for bot, results in tournament.results_by_bot().items()
    ]
    return sorted(placings, key=lambda placing: (-placing.points, -placing.score))


def outline(tournament: Tournament) -> list[int]:
    schedule = _schedule(tuple(tournament.seeds), tournament.sides)
    return list(map(len, schedule)) * (tournament.rounds or 1)


@lru_cache(maxsize=16)
def _schedule(bots: Table, sides: int) -> list[list[Table]]:
    if len(bots) < sides:
        return []
    if sides == 2:
        return list(_circle(bots))
    if comb(len(bots), sides) <= EVERY_TABLE_UP_TO:
        return _in_rounds(list(combinations(bots, sides)))
    return _in_rounds(
        [
            tuple(bots[(offset + turn) % len(bots)] for offset in pattern)
            for pattern in _patterns(len(bots), sides)
            for turn in range(len(bots))
        ]
    )


def _circle(bots: Table) -> Iterator[list[Table]]:
    """One stays put and the others turn. In an odd field, whoever faces the gap rests."""
    ring = [*bots, *[None] * (len(bots) % 2)]
    for _ in range(len(ring) - 1):
        facing = zip(ring[: len(ring) // 2], reversed(ring), strict=False)
        yield [(one, other) for one, other in facing if one is not None and other is not None]
        ring.insert(1, ring.pop())


def _patterns(count: int, sides: int) -> Iterator[list[int]]:
    """Places on a ring of `count` which, turned all the way round, bring every pair together."""

    def distances(pattern: list[int]) -> set[int]:
        return {min((a - b) % count, (b - a) % count) for a, b in combinations(pattern, 2)}

    missing = set(range(1, count // 2 + 1))
    while missing:
        pattern = [0]
        while len(pattern) < sides:
            longer = ([*pattern, place] for place in range(count) if place not in pattern)
            pattern = max(longer, key=lambda candidate: len(distances(candidate) & missing))
        missing -= distances(pattern)
        yield pattern


def _in_rounds(tables: list[Table]) -> list[list[Table]]:
    """Nobody plays twice in a round."""
    rounds: list[tuple[list[Table], set[int]]] = []
    for table in tables:
        room = next((each for each in rounds if each[1].isdisjoint(table)), None)
        if room is None:
            rounds.append(room := ([], set()))
        room[0].append(table)
        room[1].update(table)
    return [tables for tables, _ in rounds]
