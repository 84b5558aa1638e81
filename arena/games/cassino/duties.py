"""When a card may not trail, and what a take may not leave. The judge and the lister ask here."""

from collections.abc import Sequence

from arena.games.cards import Card, without
from arena.games.cassino.builds import Build, spell_group
from arena.games.cassino.complete import sweeping_selection
from arena.games.cassino.groups import Sums
from arena.games.cassino.moves import Move, Verb
from arena.games.cassino.owning import guard_objection
from arena.games.cassino.position import Position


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


def trail_objection(position: Position, card: Card, sums: Sums) -> str | None:
    variant = position.variant
    if variant.duties.take_own_rank and (mates := rank_mates(position, card)):
        return f"{card} may not trail while {mates[0]}, of its own rank, lies loose"
    if variant.duties.take_when_able:
        for value in filter(sums.has_group, variant.values.in_hand[card]):
            return f"{card} can take {spell_group(next(sums.groups(value)))}, so it may not trail"
    if not position.builds:
        return None
    if variant.building and position.is_now(variant.building.owner_may_not_trail):
        for build in position.own_builds():
            return f"you own {build.named_by(position.seat)}, so you may not trail"
    return guard_objection(position, card)


def leftover_objection(
    position: Position, move: Move, card: Card, value: int, taken: Sequence[Build]
) -> str | None:
    """Why `move`, taking as `value`, has to take more."""
    duties = position.variant.duties
    if duties.take_own_rank:
        for mate in rank_mates(position, card):
            if mate not in move.loose_cards:
                return f"{card} must also take {mate}, as it must every loose card of its rank"
    if duties.take_completely:
        for build in position.builds_of(value):
            if build not in taken:
                return f"{card} must also take {build.named_by(position.seat)}, which has its value"
        left = Sums(without(position.loose, *move.loose_cards), position.variant.values)
        for group in left.groups(value):
            return f"{card} must also take {spell_group(group)}: a take leaves no further group"
    return None


def rank_mates(position: Position, card: Card) -> list[Card]:
    return [other for other in position.loose if other.rank == card.rank]
