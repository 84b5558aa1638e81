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
    bound = [
        build
        for build in position.builds
        if (build.owner == position.seat or build.value == position.turn.must_take)
        and build not in lifted
    ]
    if not bound and not value:
        return None
    owed = {build.value: build for build in reversed(bound)}
    hand = without(position.hand, played) if played else position.hand
    values = position.variant.values
    if value and values.unguarded(hand, [value]):
        return f"building {value} needs a card of that value kept in hand"
    if lacking := values.unguarded(hand, owed):
        build = owed[lacking].named_by(position.seat)
        return f"{played} is the last guard of {build}, so it must take it"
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
    if rules.one_of_each_value:
        for other in position.builds_of(value):
            if other != onto:
                return f"{other.named_by(position.seat)} stands: a value has one build at most"
    if position.is_now(rules.one_for_each_owner):
        for other in position.own_builds():
            if other != onto:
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
