"""Who may build what, and the guards that owners keep. The judge and the lister both ask here."""

from collections.abc import Sequence

from arena.games.cards import Card, without
from arena.games.cassino.builds import Build
from arena.games.cassino.position import Position
from arena.games.cassino.variant import Building, Whose


def guard_objection(
    position: Position, played: Card | None, lifted: Sequence[Build] = (), value: int = 0
) -> str | None:
    """Why the hand will not do once `played` has left it, `lifted` are gone and `value` stands."""
    owed: dict[int, Build] = {}
    for build in position.builds:
        is_bound = build.owner == position.seat or build.value == position.turn.must_take
        if is_bound and build not in lifted:
            owed.setdefault(build.value, build)
    if not owed and not value:
        return None
    hand = without(position.hand, played) if played else position.hand
    values = position.variant.values
    if value and values.unguarded(hand, [value]):
        return f"building {value} needs a card of that value kept in hand"
    if not owed:
        return None
    if lacking := values.unguarded(hand, owed):
        name = owed[lacking].named_by(position.seat)
        return f"{played} is the last guard of {name}, so it must take it"
    if value and value not in owed and values.unguarded(hand, [*owed, value]):
        return f"building {value} needs a card of its own: one card cannot guard two values"
    return None


def building_objection(
    position: Position, rules: Building, played: Card | None, value: int, onto: Build | None
) -> str | None:
    """Why the seat may not make a build of `value`: a new one, or by joining or raising `onto`."""
    if played in rules.never_with:
        return f"{played} may take or trail, but never builds from the hand"
    if onto and not played and position.whose(onto) is Whose.OPPONENTS:
        return _feeding_objection(position, onto)
    if onto and (objection := _touching_objection(position, rules, value, onto)):
        return objection
    for other in position.builds:
        if other is onto:
            continue
        if rules.one_of_each_value and other.value == value:
            return f"{other.named_by(position.seat)} stands: a value has one build at most"
        if other.owner == position.seat and position.is_now(rules.one_for_each_owner):
            return f"you own {other.named_by(position.seat)}, and may not own a second build"
    return guard_objection(position, played, [onto] if onto else [], value)


def _touching_objection(position: Position, rules: Building, value: int, onto: Build) -> str | None:
    whose, name = position.whose(onto), onto.named_by(position.seat)
    if onto.value == value:
        joins = whose in rules.may_join
        return None if joins else f"{name} is {whose} build, which a hand card may not join"
    if not rules.may_raise:
        return f"{name} keeps its value: there is no raising in {position.variant.id}"
    if len(onto.groups) > 1:
        return f"{name} is a multiple build, which never changes its value"
    return None if whose in rules.may_raise else f"{name} is {whose} build, which you may not raise"


def _feeding_objection(position: Position, build: Build) -> str | None:
    """A table step may add to an opponent's build, which the hand card must then take."""
    name = build.named_by(position.seat)
    if position.turn.card_played:
        return f"{name} is an opponent's build: you may add to it only before your hand card"
    if position.turn.must_take not in (0, build.value):
        return "you have added to another opponent's build: one in a turn is the limit"
    if guard_objection(position, None, value=build.value):
        return f"adding to {name} needs a card to take it with, besides your own builds' guards"
    return None
