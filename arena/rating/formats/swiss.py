"""Each round seats bots that have equal points together, avoiding repeats."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, permutations, product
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

Met = dict[BotId, Counter[BotId]]


def next_draw(tournament: Tournament) -> Draw | None:
    field = [p.bot for p in ranking(tournament) if p.bot not in tournament.withdrawn]
    if tournament.last_round >= _round_count(tournament) or len(field) < tournament.sides:
        return None
    tables = _tables(tournament, field)
    seated = set(chain(*tables))
    return Draw(tournament.last_round + 1, tables, [bot for bot in field if bot not in seated])


def _tables(tournament: Tournament, field: list[BotId]) -> list[Table]:
    lineups = _lineups(field, Counter(tournament.byes), tournament.sides)
    playing = next(lineups)
    if not tournament.meetings:
        stride = len(playing) // tournament.sides
        return [tuple(playing[first::stride]) for first in range(stride)]
    met: Met = {bot: Counter() for bot in tournament.seeds}
    for meeting in tournament.meetings:
        for bot, rival in permutations(meeting.table, 2):
            met[bot][rival] += 1
    steps = iter(range(SEARCH_STEPS))
    for lineup in chain([playing], lineups):
        if tables := _without_repeats(lineup, tournament.sides, met, steps):
            return tables
    return _with_few_repeats(playing, tournament.sides, met)


def ranking(tournament: Tournament) -> list[Placing]:
    """By match points, a bye being one; then by the opponents' points; then by games won."""
    results, byes = tournament.results_by_bot(), Counter(tournament.byes)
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
    if field < tournament.sides:
        return 0
    return tournament.rounds or min(ceil(log2(field)) + 1, field - 1 + field % 2)


def _lineups(field: list[BotId], byes: Counter[BotId], sides: int) -> Iterator[list[BotId]]:
    """Who could play, the fairest choice first: the lowest of those with fewest byes rest."""
    spare = len(field) % sides
    if not spare:
        yield field
        return
    lowest_first = field[::-1]
    queue = sorted(lowest_first, key=byes.__getitem__)
    for last in queue[spare - 1 :]:
        if byes[last] == byes[queue[spare - 1]]:
            resting = {*queue[: spare - 1], last}
            yield [bot for bot in field if bot not in resting]


def _without_repeats(
    bots: Sequence[BotId], sides: int, met: Met, steps: Iterator[int]
) -> list[Table] | None:
    """Give each seat to the highest bot that fits it, and back up at a dead end."""
    waiting = list(bots)
    seated: list[BotId] = []
    taken_from: list[int] = []
    start = 0
    for _ in steps:
        neighbours = seated[len(seated) - len(seated) % sides :]
        # The highest bot left must sit somewhere, so no other need open a table.
        for place in range(start, len(waiting) if neighbours else 1):
            if met[waiting[place]].keys().isdisjoint(neighbours):
                seated.append(waiting.pop(place))
                taken_from.append(place)
                start = place if len(seated) % sides else 0
                break
        else:
            if not seated:
                return None
            waiting.insert(place := taken_from.pop(), seated.pop())
            start = place + 1
        if not waiting:
            return [tuple(seated[first : first + sides]) for first in range(0, len(seated), sides)]
    return None


def _with_few_repeats(bots: Sequence[BotId], sides: int, met: Met) -> list[Table]:
    """Fill the tables from the top, then swap bots between them for as long as that helps."""
    left, tables = list(bots), []
    while left:
        table = [left.pop(0)]
        while len(table) < sides:
            table.append(min(left, key=lambda bot: sum(met[other][bot] for other in table)))
            left.remove(table[-1])
        tables.append(table)
    for table in tables:
        while _repeats(table, met) and _swap_helps(table, tables, met):
            pass
    return list(map(tuple, tables))


def _swap_helps(table: list[BotId], tables: list[list[BotId]], met: Met) -> bool:
    """Make one swap that lowers the repeats, with the nearest table that allows one."""
    here = tables.index(table)
    for there in sorted(range(len(tables)), key=lambda number: abs(number - here))[1:]:
        other = tables[there]
        before = _repeats(table, met) + _repeats(other, met)
        for i, j in product(reversed(range(len(table))), range(len(other))):
            table[i], other[j] = other[j], table[i]
            if _repeats(table, met) + _repeats(other, met) < before:
                return True
            table[i], other[j] = other[j], table[i]
    return False


def _repeats(table: Sequence[BotId], met: Met) -> int:
    return sum(met[bot][rival] for bot, rival in combinations(table, 2))
