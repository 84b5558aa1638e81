"""When a card may not trail, and what a take may not leave. The judge and the lister ask here."""

from collections.abc import Sequence

from arena.games.cards import Card, without
from arena.games.cassino import objections
from arena.games.cassino.builds import Build, spell_group
from arena.games.cassino.complete import sweeping_selection
from arena.games.cassino.groups import Sums
from arena.games.cassino.moves import Move, Verb
from arena.games.cassino.owning import guard_objection
from arena.games.cassino.position import Position
from arena.games.errors import Objection


def compulsory_sweeps(position: Position) -> list[Move]:
    """If there are any, they are the only legal moves."""
    if not position.variant.duties.sweep_when_able:
        return []
    values = position.variant.values
    return [
        Move(Verb.TAKE, card, groups)
        for card in dict.fromkeys(position.hand)
        for value in values.in_hand[card]
        if (groups := sweeping_selection(position.loose, values, value))
    ]


def trail_objection(position: Position, card: Card, sums: Sums) -> Objection | None:
    variant = position.variant
    if variant.duties.take_own_rank and (mates := rank_mates(position, card)):
        return Objection(objections.TRAIL_BESIDE_RANK, card=card, mate=mates[0])
    if variant.duties.take_when_able:
        for value in filter(sums.has_group, variant.values.in_hand[card]):
            return Objection(
                objections.TRAIL_WHEN_ABLE, card=card, group=spell_group(next(sums.groups(value)))
            )
    if not position.builds:
        return None
    if variant.building and position.is_now(variant.building.owner_may_not_trail):
        for build in position.own_builds():
            return Objection(objections.TRAIL_AS_OWNER, build=build.named_by(position.seat))
    return guard_objection(position, card)


def leftover_objection(
    position: Position, move: Move, card: Card, value: int, taken: Sequence[Build]
) -> Objection | None:
    """Why `move`, taking as `value`, has to take more."""
    duties = position.variant.duties
    if duties.take_own_rank:
        for mate in rank_mates(position, card):
            if mate not in move.loose_cards:
                return Objection(objections.LEAVES_RANK, card=card, mate=mate)
    if duties.take_completely:
        for build in position.builds_of(value):
            if build not in taken:
                return Objection(
                    objections.LEAVES_BUILD, card=card, build=build.named_by(position.seat)
                )
        left = Sums(without(position.loose, *move.loose_cards), position.variant.values)
        for group in left.groups(value):
            return Objection(objections.LEAVES_GROUP, card=card, group=spell_group(group))
    return None


def rank_mates(position: Position, card: Card) -> list[Card]:
    return [other for other in position.loose if other.rank == card.rank]
