"""Each round seats bots that have equal points together, avoiding repeats."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, count
from math import ceil, log2

from arena.rating.formats.tournament import (
    BotId,
    Draw,
    Placing,
    Table,
    Tournament,
    mean_score,
    total,
)

DEPENDS_ON_RESULTS = True
SEARCH_STEPS = 20_000
"""How hard to look for a round with no repeat, before settling for few."""

Met = Counter[frozenset[BotId]]


def next_draw(tournament: Tournament) -> Draw | None:
    field = [p.bot for p in ranking(tournament) if p.bot not in tournament.withdrawn]
    if tournament.last_round >= _round_count(tournament) or len(field) < tournament.sides:
        return None
    byes = _byes(tournament)
    resting = sorted(reversed(field), key=lambda bot: byes[bot])[: len(field) % tournament.sides]
    playing = [bot for bot in field if bot not in resting]
    if not tournament.meetings:
        tables_count = len(playing) // tournament.sides
        return Draw(1, [tuple(playing[first::tables_count]) for first in range(tables_count)])
    met: Met = Counter(
        frozenset(pair)
        for meeting in tournament.meetings
        for pair in combinations(meeting.table, 2)
    )
    tables = _without_repeats(playing, tournament.sides, met, count())
    tables = tables or list(_with_few_repeats(playing, tournament.sides, met))
    return Draw(tournament.last_round + 1, tables)


def ranking(tournament: Tournament) -> list[Placing]:
    """By match points, a bye being one; then by the opponents' points; then by games won."""
    results, byes = tournament.results_by_bot(), _byes(tournament)
    points = {
        bot: total([byes[bot], *(meeting.points(bot) for meeting in results[bot])])
        for bot in results
    }
    placings = [
        Placing(
            bot,
            points[bot],
            mean_score(bot, own),
            total([points[rival] for meeting in own for rival in meeting.table if rival != bot]),
        )
        for bot, own in results.items()
    ]
    return sorted(placings, key=lambda p: (-p.points, -p.tie_break, -p.score))


def outline(tournament: Tournament) -> list[int]:
    return [len(tournament.seeds) // tournament.sides] * _round_count(tournament)


def _round_count(tournament: Tournament) -> int:
    """By default one more than it takes to leave a single unbeaten bot, if there are opponents."""
    field = len(tournament.seeds)
    return tournament.rounds or min(ceil(log2(field)) + 1, field - 1 + field % 2)


def _byes(tournament: Tournament) -> Counter[BotId]:
    """The rounds in which each bot was not drawn. One that has withdrawn is owed none."""
    rounds: dict[BotId, set[int]] = {bot: set() for bot in tournament.seeds}
    for meeting in tournament.meetings:
        for bot in meeting.table:
            rounds[bot].add(meeting.round)
    last, gone = tournament.last_round, tournament.withdrawn
    return Counter({bot: last - len(drawn) for bot, drawn in rounds.items() if bot not in gone})


def _without_repeats(
    bots: Sequence[BotId], sides: int, met: Met, steps: Iterator[int]
) -> list[Table] | None:
    if not bots:
        return []
    leader, *rest = bots
    for others in combinations(
        [bot for bot in rest if not met[frozenset((leader, bot))]], sides - 1
    ):
        if next(steps) > SEARCH_STEPS:
            break
        if not any(met[frozenset(pair)] for pair in combinations(others, 2)):
            left = [bot for bot in rest if bot not in others]
            if (tables := _without_repeats(left, sides, met, steps)) is not None:
                return [(leader, *others), *tables]
    return None


def _with_few_repeats(bots: Sequence[BotId], sides: int, met: Met) -> Iterator[Table]:
    left = list(bots)
    while left:
        table = [left.pop(0)]
        while len(table) < sides:
            repeats = [sum(met[frozenset((bot, other))] for other in table) for bot in left]
            table.append(left.pop(repeats.index(min(repeats))))
        yield tuple(table)
