"""A position written out by a person, checked to be one that a game could reach."""

from collections import Counter
from collections.abc import Collection
from itertools import chain

from arena.games.cards import Cards, in_order, parse_cards
from arena.games.cassino.builds import Build, NamedBuild, spell_group
from arena.games.cassino.notation import parse_table
from arena.games.cassino.position import NEW_TURN, Position, Turn
from arena.games.cassino.variant import Variant, Whose
from arena.games.errors import NotationError
from arena.games.game import Seating

_MOVER, _OPPONENT, _PARTNER = 0, 1, 2
_FIRST_DEALS_STOCK = 24


def parse_position(
    variant: Variant,
    *,
    table: str,
    hand: str,
    tops: str = "",
    partners: Collection[int] = (),
    first_deal: bool = False,
    turn: Turn = NEW_TURN,
) -> Position:
    """`tops` has the top card of each opponent's pile; `partners`, the partner's builds' values."""
    loose, names = parse_table(table)
    held, top_cards = in_order(parse_cards(hand)), parse_cards(tops)
    if not held:
        raise NotationError('the hand is empty: give it at least one card, as in "3S 8S"')
    if not variant.table_steps and (top_cards or turn != NEW_TURN):
        raise NotationError(
            f"{variant.id} has no table steps or pile tops: give a table and a hand"
        )
    _check_copies(variant, (*held, *loose, *top_cards, *chain(*(name.cards for name in names))))
    for name in names:
        _check_build(variant, name)
    for value in set(partners) - {name.value for name in names if not name.own}:
        raise NotationError(f"the partner owns no build of {value}: write one, with no *")
    builds = tuple(
        Build(
            n.value, n.groups, _MOVER if n.own else _PARTNER if n.value in partners else _OPPONENT
        )
        for n in names
    )
    seating = _seating(variant, len(top_cards), bool(partners))
    piles = ((), *(top_cards[side : side + 1] for side in range(seating.sides - 1)))
    stock_size = _FIRST_DEALS_STOCK if first_deal else 0
    position = Position(variant, _MOVER, held, loose, builds, seating, piles, stock_size, turn)
    _check_owners(position)
    _check_guards(position)
    return position


def _seating(variant: Variant, piles: int, teams: bool) -> Seating:
    for seating in variant.seatings:
        if seating.teams == teams and seating.sides > piles:
            return seating
    raise NotationError(
        f"no table of {variant.id}{' in teams' * teams} has {piles} opponents' piles: "
        "give one top card for each"
    )


def _check_copies(variant: Variant, cards: Cards) -> None:
    for card, copies in Counter(cards).items():
        if copies > variant.packs:
            limit = "the pack has only one" if variant.packs == 1 else "each pack has only one"
            raise NotationError(f"{card} appears {copies} times: {limit}")


def _check_build(variant: Variant, build: NamedBuild) -> None:
    if variant.building is None:
        raise NotationError(f"there are no builds in {variant.id}: take {build} off the table")
    if build.value > variant.building.highest:
        raise NotationError(f"{build} is no build: the highest is {variant.building.highest}")
    if len(build.cards) < 2:
        raise NotationError(f"{build} is no build: it needs at least two cards")
    for group in build.groups:
        if objection := variant.values.objection(group, build.value):
            raise NotationError(f"{build} cannot hold {spell_group(group)}: {objection.message()}")


def _check_owners(position: Position) -> None:
    if (rules := position.variant.building) is None:
        return
    values = [build.value for build in position.builds]
    if rules.one_of_each_value and len(set(values)) < len(values):
        raise NotationError("two builds have the same value: a value has one build at most")
    if position.is_now(rules.one_for_each_owner) and len(position.own_builds()) > 1:
        raise NotationError("a player owns one build at most here: drop a *")


def _check_guards(position: Position) -> None:
    values, (card_played, must_take) = position.variant.values, position.turn
    owed = {build.value: build.named_by(_MOVER) for build in position.own_builds()}
    if lacking := values.unguarded(position.hand, owed):
        name = owed[lacking]
        raise NotationError(f"the owner of {name} must hold its guard: add one, or drop the *")
    if not must_take:
        return
    if card_played:
        raise NotationError("once the hand card is played, nothing is left that must be taken")
    if Whose.OPPONENTS not in map(position.whose, position.builds_of(must_take)):
        raise NotationError(f"no opponent has a build of {must_take} to take: write one, with no *")
    if values.unguarded(position.hand, [*owed, must_take]):
        raise NotationError(f"the hand has no card free to take {must_take} with: add one")
