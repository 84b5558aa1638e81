"""Lose and go home.

The first rounds, in which the best seeds have byes, bring the field down to a number that fills
whole tables to the end. Whoever goes through takes over the best place at its table, so that the
bracket is fixed from the start.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from arena.rating.formats.tournament import (
    BotId,
    Draw,
    Meeting,
    Placing,
    Table,
    Tournament,
    mean_score,
    total,
)

DEPENDS_ON_RESULTS = True
EXTRA_MATCHES = 3
"""A drawn tie plays on, but two bots can draw for ever. After these the better seed wins."""


class Tie(NamedTuple):
    """One table of one round."""

    table: Table
    """The best place in the bracket first."""
    places: int
    """How many go through."""
    order: Table | None
    """The best result first, once the tie is decided."""


class Round(NamedTuple):
    number: int
    byes: Table
    ties: list[Tie]


def bracket(tournament: Tournament) -> Iterator[Round]:
    """Every round up to the first that is undecided."""
    field, number = list(tournament.seeds), 1
    while len(field) >= tournament.sides:
        layout = _layout(len(field), tournament.sides)
        ties = [
            _tie(tournament, number, tuple(field[seed] for seed in seeds), places)
            for seeds, places in layout
        ]
        byes = field[: len(field) - len(layout) * tournament.sides]
        yield Round(number, tuple(byes), ties)
        through = dict(enumerate(byes))
        for (seeds, places), tie in zip(layout, ties, strict=True):
            if tie.order is None:
                return
            through.update(zip(seeds[:places], tie.order, strict=False))
        field, number = [through[seed] for seed in sorted(through)], number + 1


def seeded_bracket(entrants: int, sides: int) -> list[Round]:
    """Every round, were the better seed always to win. Bots are their seeds' numbers, from 0."""
    rounds: list[Round] = []
    field = list(range(entrants))
    while len(field) >= sides:
        layout = _layout(len(field), sides)
        tables = [(tuple(field[seed] for seed in seeds), places) for seeds, places in layout]
        byes = field[: len(field) - len(layout) * sides]
        ties = [Tie(table, places, table) for table, places in tables]
        rounds.append(Round(len(rounds) + 1, tuple(byes), ties))
        field = sorted(byes + [seed for table, places in tables for seed in table[:places]])
    return rounds


def next_draw(tournament: Tournament) -> Draw | None:
    for stage in bracket(tournament):
        if tables := [tie.table for tie in stage.ties if tie.order is None]:
            return Draw(stage.number, tables)
    return None


def ranking(tournament: Tournament) -> list[Placing]:
    """By the rounds survived, then by the share of games won in the last one played."""
    survived = dict.fromkeys(tournament.seeds, 0)
    for stage in bracket(tournament):
        winners = (bot for tie in stage.ties for bot in (tie.order or ())[: tie.places])
        survived.update(dict.fromkeys((*stage.byes, *winners), stage.number))
    placings = [
        Placing(
            bot,
            survived[bot],
            mean_score(bot, results),
            mean_score(bot, [each for each in results if each.round == survived[bot] + 1]),
        )
        for bot, results in tournament.results_by_bot().items()
    ]
    return sorted(placings, key=lambda placing: (-placing.points, -placing.tie_break))


def outline(tournament: Tournament) -> list[int]:
    return [len(stage.ties) for stage in seeded_bracket(len(tournament.seeds), tournament.sides)]


def _layout(field: int, sides: int) -> list[tuple[list[int], int]]:
    """The seeds at each table of a round, from 0, and how many go through from it."""
    target = 1
    while target * sides < field:
        target *= sides
    tables = min(field // sides, -(-(field - target) // (sides - 1)))
    leaving = min(field - target, tables * (sides - 1))
    first = field - tables * sides
    rows = [range(first + row * tables, first + (row + 1) * tables) for row in range(sides)]
    # Rows run left and right in turn, so that the best seed has the weakest next to it.
    return [
        (
            [seeds[-1 - table if row % 2 else table] for row, seeds in enumerate(rows)],
            sides - (leaving + table) // tables,
        )
        for table in range(tables)
    ]


def _tie(tournament: Tournament, number: int, table: Table, places: int) -> Tie:
    played = [
        meeting
        for meeting in tournament.meetings
        if meeting.round == number and meeting.scores and set(meeting.table) == set(table)
    ]
    if not played:
        return Tie(table, places, None)
    merits = {bot: _merit(bot, played) for bot in table}
    by_seed = sorted(table, key=tournament.seeds.index)
    order = tuple(sorted(by_seed, key=merits.__getitem__, reverse=True))
    last_in, first_out = order[places - 1 : places + 1]
    drawn = merits[last_in] == merits[first_out] and last_in not in played[-1].absent
    return Tie(table, places, None if drawn and len(played) <= EXTRA_MATCHES else order)


def _merit(bot: BotId, played: Sequence[Meeting]) -> tuple[bool, float]:
    return bot not in played[-1].absent, total([meeting.score(bot) for meeting in played])
