"""A quicker way to list the moves of plain Cassino on an ordinary table.

It gives what `listing` would, in the same order. A card is worth its rank, and none above the best
number in the hand can be in any sum. Sets of values and of places are bit masks.
"""

from bisect import bisect
from itertools import combinations

from arena.games.cards import PACK, Card, Cards
from arena.games.cassino.builds import Build, Group, NamedBuild
from arena.games.cassino.groups import Selection
from arena.games.cassino.moves import BUILD, TAKE, TRAILS, Move, new_move
from arena.games.cassino.values import PICTURES, ValueSet, ascending

MOST_ON_THE_TABLE = 12
"""This lists every move, and each thing more on the table may double their number."""

_VALUE = {card: 0 if card in PICTURES else 1 << card.rank for card in PACK}
"""As a set, which for a picture is empty."""
_LAST = {card.rank: card for card in PACK}
"""The highest card of each rank."""
_Found = list[tuple[int, Group]]
"""Groups, each with the places of its cards on the sorted table."""


def plain_moves(seat: int, hand: Cards, loose: Cards, builds: tuple[Build, ...]) -> list[Move]:
    """Empty if the position is not an ordinary one."""
    held, held_twice = _held(hand)
    built = owed = 0
    for build in builds:
        built |= 1 << build.value
        owed |= (build.owner == seat) << build.value
    table = sorted(loose)
    best = held.bit_length() - 1
    del table[bisect(table, _LAST[best]) if held else 0 :]
    if len(table) + len(builds) > MOST_ON_THE_TABLE or owed & ~held:
        return []
    reach = _reach(table)
    totals = reach[-1]

    takes: list[Move] = []
    building: list[Move] = []
    trails: list[Move] = []
    for card in hand:
        rank, value = card.rank, _VALUE[card]
        is_last_guard = value & owed and not value & held_twice
        if value & built:
            names = _standing(builds, rank, seat)
            takes += _takes(card, _selections(table, reach, rank), names, bool(is_last_guard))
        elif value & totals:
            for groups in _selections(table, reach, rank):
                takes.append(new_move(TAKE, card, groups))
        elif not value:
            takes += _pairs(card, loose)
        if not is_last_guard:
            trails.append(TRAILS[card])
            kept = (held ^ value) | held_twice
            if targets := (totals << rank) & kept:
                building += _builds(card, targets, table, reach, builds, seat)
    return takes + building + trails


def _held(hand: Cards) -> tuple[ValueSet, ValueSet]:
    once = twice = 0
    for card in hand:
        twice |= once & _VALUE[card]
        once |= _VALUE[card]
    return once, twice


def _reach(table: list[Card]) -> list[ValueSet]:
    """At each place, what the cards before it can add up to."""
    reach, totals = [1], 1
    for card in table:
        totals |= totals << card.rank
        reach.append(totals)
    return reach


def _standing(builds: tuple[Build, ...], value: int, seat: int) -> list[NamedBuild]:
    return [build.named_by(seat) for build in builds if build.value == value]


def _pairs(picture: Card, loose: Cards) -> list[Move]:
    moves = []
    for mate in loose:
        if mate.rank == picture.rank:
            moves.append(new_move(TAKE, picture, ((mate,),)))
    return moves


def _takes(
    card: Card, selections: list[Selection], names: list[NamedBuild], is_last_guard: bool
) -> list[Move]:
    """Of some builds, some loose cards, or both. A last guard must take its own builds."""
    required: tuple[NamedBuild, ...] = ()
    if is_last_guard:
        required = tuple([name for name in names if name.own])
        names = [name for name in names if not name.own]
    moves = []
    for size in range(len(names) + 1):
        for chosen in combinations(names, size):
            if taken := required + chosen:
                moves.append(new_move(TAKE, card, (), taken))
            for groups in selections:
                moves.append(new_move(TAKE, card, groups, taken))
    return moves


def _builds(
    card: Card,
    targets: ValueSet,
    table: list[Card],
    reach: list[ValueSet],
    builds: tuple[Build, ...],
    seat: int,
) -> list[Move]:
    moves = []
    for value in ascending(targets):
        joins = _standing(builds, value, seat) if builds else ()
        for groups in _selections(table, reach, value, card):
            if groups != ((card,),):
                moves.append(new_move(BUILD, card, groups, (), value))
            for name in joins:
                moves.append(new_move(BUILD, card, groups, (name,), value))
    return moves


def _selections(
    table: list[Card], reach: list[ValueSet], value: int, played: Card | None = None
) -> list[Selection]:
    """One grouping of each set of cards that splits into groups of `value`, led by `played`."""
    groups: _Found = []
    if reach[-1] >> value & 1:
        _find(groups, table, reach, value, len(table), 0, ())
    found: dict[int, Selection] = {}
    if not played:
        if len(groups) == 1:
            return [(groups[0][1],)]
        found[0] = ()
    elif played.rank == value:
        found[0] = ((played,),)
    else:
        firsts: _Found = []
        _find(firsts, table, reach, value - played.rank, len(table), 0, (played,))
        for places, group in firsts:
            found[places] = (group,)
    for places, group in groups:
        for used in [*found]:
            if not used & places and used | places not in found:
                found[used | places] = found[used] + (group,)
    return [*found.values()] if played else [*found.values()][1:]


def _find(
    found: _Found,
    table: list[Card],
    reach: list[ValueSet],
    total: int,
    end: int,
    places: int,
    begun: Group,
) -> None:
    """Adds `begun` with each set of `table[:end]` that makes `total`. High cards come first."""
    end = bisect(table, _LAST[total], 0, end)
    while reach[end] >> total & 1:
        end -= 1
        rest = total - table[end].rank
        if rest == 0:
            found.append((places | 1 << end, (*begun, table[end])))
        elif reach[end] >> rest & 1:
            _find(found, table, reach, rest, end, places | 1 << end, (*begun, table[end]))
