"""Who may build what, and the guards that owners keep. The judge and the lister both ask here."""

from collections.abc import Sequence

from arena.games.cards import Card, without
from arena.games.cassino import objections
from arena.games.cassino.builds import Build
from arena.games.cassino.position import Position
from arena.games.cassino.variant import Building, Whose
from arena.games.errors import Objection

_WHOSE = {
    Whose.OWN: objections.OWN_BUILD(),
    Whose.PARTNERS: objections.PARTNERS_BUILD(),
    Whose.OPPONENTS: objections.OPPONENTS_BUILD(),
}


def guard_objection(
    position: Position, played: Card | None, lifted: Sequence[Build] = (), value: int = 0
) -> Objection | None:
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
        return Objection(objections.NO_GUARD, value=value)
    if not owed:
        return None
    if lacking := values.unguarded(hand, owed):
        name = owed[lacking].named_by(position.seat)
        return Objection(objections.LAST_GUARD, card=played, build=name)
    if value and value not in owed and values.unguarded(hand, [*owed, value]):
        return Objection(objections.SHARED_GUARD, value=value)
    return None


def building_objection(
    position: Position, rules: Building, played: Card | None, value: int, onto: Build | None
) -> Objection | None:
    """Why the seat may not make a build of `value`: a new one, or by joining or raising `onto`."""
    if played in rules.never_with:
        return Objection(objections.NEVER_BUILDS, card=played)
    if onto and not played and position.whose(onto) is Whose.OPPONENTS:
        return _feeding_objection(position, onto)
    if onto and (objection := _touching_objection(position, rules, value, onto)):
        return objection
    for other in position.builds:
        if other is onto:
            continue
        if rules.one_of_each_value and other.value == value:
            return Objection(objections.VALUE_STANDS, build=other.named_by(position.seat))
        if other.owner == position.seat and position.is_now(rules.one_for_each_owner):
            return Objection(objections.SECOND_BUILD, build=other.named_by(position.seat))
    return guard_objection(position, played, [onto] if onto else [], value)


def _touching_objection(
    position: Position, rules: Building, value: int, onto: Build
) -> Objection | None:
    whose, name = position.whose(onto), onto.named_by(position.seat)
    if onto.value == value:
        if whose in rules.may_join:
            return None
        return Objection(objections.MAY_NOT_JOIN, build=name, whose=_WHOSE[whose])
    if not rules.may_raise:
        return Objection(objections.NO_RAISING, build=name, game=position.variant.id)
    if len(onto.groups) > 1:
        return Objection(objections.RAISES_MULTIPLE, build=name)
    if whose in rules.may_raise:
        return None
    return Objection(objections.MAY_NOT_RAISE, build=name, whose=_WHOSE[whose])


def _feeding_objection(position: Position, build: Build) -> Objection | None:
    """A table step may add to an opponent's build, which the hand card must then take."""
    name = build.named_by(position.seat)
    if position.turn.card_played:
        return Objection(objections.FEEDS_LATE, build=name)
    if position.turn.must_take not in (0, build.value):
        return Objection(objections.FEEDS_TWO)
    if guard_objection(position, None, value=build.value):
        return Objection(objections.FEEDS_UNGUARDED, build=name)
    return None
