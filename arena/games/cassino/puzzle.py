"""A position written out by a person, checked to be one that a game could reach."""

from collections import Counter
from itertools import chain

from arena.games.cards import in_order, parse_cards
from arena.games.cassino.builds import Build, NamedBuild, spell_group
from arena.games.cassino.judging import sum_objection
from arena.games.cassino.notation import parse_table
from arena.games.cassino.position import Position
from arena.games.cassino.variant import Variant
from arena.games.errors import NotationError

_MOVER, _OPPONENT = 0, 1


def parse_position(variant: Variant, *, table: str, hand: str) -> Position:
    loose, names = parse_table(table)
    held = in_order(parse_cards(hand))
    if not held:
        raise NotationError('the hand is empty: give it at least one card, as in "3S 8S"')
    for card, copies in Counter(chain(held, loose, *(name.cards for name in names))).items():
        if copies > 1:
            raise NotationError(f"{card} appears {copies} times: the pack has only one")
    for name in names:
        _check_build(variant, name)
        if name.own and name.value not in map(variant.values.get, held):
            raise NotationError(f"the owner of {name} must hold its guard: add one, or drop the *")
    builds = tuple(Build(n.value, n.groups, _MOVER if n.own else _OPPONENT) for n in names)
    return Position(variant, _MOVER, held, loose, builds)


def _check_build(variant: Variant, build: NamedBuild) -> None:
    if build.value > variant.highest_build:
        raise NotationError(f"{build} is no build: the highest is {variant.highest_build}")
    if len(build.cards) < 2:
        raise NotationError(f"{build} is no build: it needs at least two cards")
    for group in build.groups:
        if objection := sum_objection(group, build.value, variant.values):
            raise NotationError(f"{build} cannot hold {spell_group(group)}: {objection}")
