"""Checking one move. A move names its groups, so they are not searched for."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce

from arena.games.cards import Card, spell
from arena.games.cassino import objections
from arena.games.cassino.builds import Build, spell_group
from arena.games.cassino.duties import compulsory_sweeps, leftover_objection, trail_objection
from arena.games.cassino.groups import Sums
from arena.games.cassino.moves import Move, Verb
from arena.games.cassino.owning import building_objection, guard_objection
from arena.games.cassino.position import Position
from arena.games.cassino.values import Values
from arena.games.errors import IllegalMoveError, Objection, illegal
from arena.messages import Message


def judge(position: Position, move: Move) -> Move:
    """`move`, with its builds written as they stand on the table."""
    _check_turn(position, move)
    if (move.value or move.raised) and move.verb is not Verb.BUILD:
        raise illegal(objections.NEEDLESS_VALUE, verb=move.verb)
    _check_loose_cards(position, move)
    lifted = _standing_builds(position, move)
    if lifted:
        names = [build.named_by(position.seat) for build in lifted]
        raised = names.pop(0) if move.raised else None
        move = replace(move, builds=tuple(names), raised=raised)
    if move.verb is Verb.BUILD:
        _check_build(position, move, lifted)
    elif move.card and move.verb is Verb.TAKE:
        _check_take(position, move, move.card, lifted)
    elif move.groups or move.builds:
        if move.card:
            raise illegal(objections.TRAIL_WITH_TABLE, card=move.card)
        raise illegal(objections.END_WITH_TABLE)
    elif move.card:
        _refuse(trail_objection(position, move.card, Sums(position.loose, position.variant.values)))
    if (sweeps := compulsory_sweeps(position)) and move not in sweeps:
        raise illegal(objections.MUST_SWEEP, move=sweeps[0])
    return move


def _refuse(objection: Objection | None) -> None:
    if objection:
        raise IllegalMoveError(objection.message())


def _check_turn(position: Position, move: Move) -> None:
    if move.card:
        _check_hand_card(position, move, move.card)
    elif not position.variant.table_steps:
        raise illegal(objections.ONE_CARD, game=position.variant.id)
    elif move.verb is Verb.END_TURN and not position.turn.card_played:
        raise illegal(objections.EARLY_END)
    elif move.verb in (Verb.TRAIL, Verb.TAKE) or move.raised:
        raise illegal(objections.NEEDS_HAND_CARD)


def _check_hand_card(position: Position, move: Move, card: Card) -> None:
    if move.verb is Verb.END_TURN:
        raise illegal(objections.END_WITH_CARD)
    if position.turn.card_played:
        raise illegal(objections.CARD_PLAYED)
    if card not in position.hand:
        raise illegal(objections.NOT_IN_HAND, card=card, hand=spell(position.hand))
    for build in position.builds_of(position.turn.must_take):
        if move.verb is not Verb.TAKE or not any(map(build.answers_to, move.builds)):
            name = build.named_by(position.seat)
            raise illegal(objections.MUST_TAKE_FED, build=name)


def _check_loose_cards(position: Position, move: Move) -> None:
    if not move.groups:
        return
    if not all(move.groups):
        raise illegal(objections.EMPTY_GROUP)
    tops = position.pile_tops
    usable = position.loose + tops if _may_use_pile_tops(move) else position.loose
    for card in Counter(move.loose_cards) - Counter(usable):
        if card in usable or (card == move.card and position.variant.packs == 1):
            raise illegal(objections.USED_TWICE, card=card)
        if any(card in build.cards for build in position.builds):
            raise illegal(objections.IN_A_BUILD, card=card)
        if card in tops:
            raise illegal(objections.ON_A_PILE, card=card)
        if position.variant.table_steps and any(card in pile for pile in position.piles):
            raise illegal(objections.NOT_PILE_TOP, card=card)
        raise illegal(objections.NOT_ON_TABLE, card=card)


def _may_use_pile_tops(move: Move) -> bool:
    adds_to_a_loose_card = move.card is None and len(move.groups) > 1
    return move.verb is Verb.BUILD and (bool(move.builds) or adds_to_a_loose_card)


def _standing_builds(position: Position, move: Move) -> list[Build]:
    found: list[Build] = []
    for name in move.lifted_builds:
        build = next((build for build in position.builds if build.answers_to(name)), None)
        if build is None or build in found:
            raise illegal(objections.NO_SUCH_BUILD, build=name)
        found.append(build)
    return found


def _check_take(position: Position, move: Move, card: Card, taken: Sequence[Build]) -> None:
    values = position.variant.values
    if not move.groups and not move.builds:
        raise illegal(objections.TAKES_NOTHING, card=card)
    if not values.in_hand[card]:
        if [other.rank for other in move.table_cards] != [card.rank]:
            raise illegal(objections.PICTURE_TAKES_ONE, card=card)
        return
    misfits = {value: _misfit(move, value, values) for value in values.in_hand[card]}
    if all(misfits.values()):
        raise IllegalMoveError(_cannot_take(card, misfits))
    leftovers = [
        leftover_objection(position, move, card, value, taken)
        for value, misfit in misfits.items()
        if not misfit
    ]
    if all(leftovers):
        _refuse(leftovers[0])
    _refuse(guard_objection(position, card, taken))


def _cannot_take(card: Card, misfits: Mapping[int, Objection | None]) -> Message:
    phrase = objections.CANNOT_TAKE_AS if len(misfits) > 1 else objections.CANNOT_TAKE
    reasons = (
        Objection(phrase, value=value, card=card, misfit=misfit).message()
        for value, misfit in misfits.items()
    )
    return reduce(lambda a, b: objections.NEITHER_WAY(first=a, second=b), reasons)


def _misfit(move: Move, value: int, values: Values) -> Objection | None:
    """The first group or build of `move` that is not worth `value`, and why."""
    for group in move.groups:
        if objection := values.objection(group, value):
            return Objection(objections.MISFIT_GROUP, group=spell_group(group), reason=objection)
    for build in move.builds:
        if build.value != value:
            return Objection(objections.MISFIT_BUILD, build=build, value=build.value)
    return None


def _check_build(position: Position, move: Move, lifted: Sequence[Build]) -> None:
    variant, rules = position.variant, position.variant.building
    if rules is None:
        raise illegal(objections.NO_BUILDS, game=variant.id)
    if not 1 <= move.value <= rules.highest:
        raise illegal(objections.BUILD_RANGE, highest=rules.highest, value=move.value)
    if len(lifted) > 1:
        raise illegal(objections.BUILDS_MERGE)
    if move.card is None:
        _check_table_step(position, move)
    elif move.raised:
        _check_raise(move.card, lifted[0], move.value, variant.values)
    elif not any(move.card in group for group in move.groups):
        raise illegal(objections.CARD_IN_NO_GROUP, card=move.card)
    elif not move.table_cards:
        raise illegal(objections.LONE_HAND_CARD, card=move.card)
    if misfit := _misfit(move, move.value, variant.values):
        raise illegal(objections.CANNOT_HOLD, value=move.value, misfit=misfit)
    onto = lifted[0] if lifted else None
    _refuse(building_objection(position, rules, move.card, move.value, onto))


def _check_raise(card: Card, build: Build, value: int, values: Values) -> None:
    if card not in values.in_sum:
        raise illegal(objections.PICTURE_RAISES, card=card)
    if (total := build.value + values.in_sum[card]) != value:
        raise illegal(objections.WRONG_RAISE, card=card, old=build.value, total=total, value=value)


def _check_table_step(position: Position, move: Move) -> None:
    groups = move.groups
    if move.builds:
        if len(groups) != 1:
            raise illegal(objections.STEP_ADDS_ONE)
    elif len(groups) == 1:
        if len(groups[0]) == 1:
            raise illegal(objections.LONE_TABLE_CARD, card=groups[0][0])
    elif len(groups) != 2 or not any(len(g) == 1 and g[0] in position.loose for g in groups):
        raise illegal(objections.STEP_SHAPE)
