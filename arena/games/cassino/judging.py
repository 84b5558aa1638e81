"""Checking one move. A move names its groups, so they are not searched for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from arena.games.cards import Card, spell
from arena.games.cassino.builds import Build, spell_group
from arena.games.cassino.duties import compulsory_sweeps, leftover_objection, trail_objection
from arena.games.cassino.groups import Sums
from arena.games.cassino.moves import Move, Verb
from arena.games.cassino.owning import building_objection, guard_objection
from arena.games.cassino.position import Position
from arena.games.cassino.values import Values
from arena.games.errors import IllegalMoveError


def judge(position: Position, move: Move) -> Move:
    """`move`, with its builds written as they stand on the table."""
    _check_turn(position, move)
    if (move.value or move.raised) and move.verb is not Verb.BUILD:
        raise IllegalMoveError(f"a {move.verb} announces no value: only a build does")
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
        what = f"trailing {move.card}" if move.card else "ending the turn"
        raise IllegalMoveError(f"{what} touches no other card")
    elif move.card:
        _refuse(trail_objection(position, move.card, Sums(position.loose, position.variant.values)))
    if (sweeps := compulsory_sweeps(position)) and move not in sweeps:
        raise IllegalMoveError(f'a player who can sweep must sweep, as with "{sweeps[0]}"')
    return move


def _refuse(objection: str | None) -> None:
    if objection:
        raise IllegalMoveError(objection)


def _check_turn(position: Position, move: Move) -> None:
    if move.card:
        _check_hand_card(position, move, move.card)
    elif not position.variant.table_steps:
        raise IllegalMoveError(f"a turn of {position.variant.id} is one card from the hand")
    elif move.verb is Verb.END_TURN and not position.turn.card_played:
        raise IllegalMoveError("the turn cannot end before a card is played from the hand")
    elif move.verb in (Verb.TRAIL, Verb.TAKE) or move.raised:
        raise IllegalMoveError("only a card from the hand can trail, take or raise")


def _check_hand_card(position: Position, move: Move, card: Card) -> None:
    if move.verb is Verb.END_TURN:
        raise IllegalMoveError("ending the turn plays no card")
    if position.turn.card_played:
        raise IllegalMoveError("this turn's hand card is played: make a table step, or end turn")
    if card not in position.hand:
        raise IllegalMoveError(f"{card} is not in the hand, which is {spell(position.hand)}")
    for build in position.builds_of(position.turn.must_take):
        if move.verb is not Verb.TAKE or not any(map(build.answers_to, move.builds)):
            name = build.named_by(position.seat)
            raise IllegalMoveError(f"you added to {name}, so your hand card must take it")


def _check_loose_cards(position: Position, move: Move) -> None:
    if not move.groups:
        return
    if not all(move.groups):
        raise IllegalMoveError("a group is empty: each needs at least one card")
    tops = position.pile_tops
    usable = position.loose + tops if _may_use_pile_tops(move) else position.loose
    for card in Counter(move.loose_cards) - Counter(usable):
        if card in usable or (card == move.card and position.variant.packs == 1):
            raise IllegalMoveError(f"{card} is used twice: no card counts in two groups")
        if any(card in build.cards for build in position.builds):
            raise IllegalMoveError(f"{card} is in a build, which goes whole and joins no sum")
        if card in tops:
            raise IllegalMoveError(
                f"{card} is on a pile: it can only be added to a build, or to a loose card"
            )
        if position.variant.table_steps and any(card in pile for pile in position.piles):
            raise IllegalMoveError(f"{card} is not the top card of an opponent's pile")
        raise IllegalMoveError(f"{card} is not on the table")


def _may_use_pile_tops(move: Move) -> bool:
    adds_to_a_loose_card = move.card is None and len(move.groups) > 1
    return move.verb is Verb.BUILD and (bool(move.builds) or adds_to_a_loose_card)


def _standing_builds(position: Position, move: Move) -> list[Build]:
    found: list[Build] = []
    for name in move.lifted_builds:
        build = next((build for build in position.builds if build.answers_to(name)), None)
        if build is None or build in found:
            raise IllegalMoveError(f"{name} is not on the table, or is named twice")
        found.append(build)
    return found


def _check_take(position: Position, move: Move, card: Card, taken: Sequence[Build]) -> None:
    values = position.variant.values
    if not move.groups and not move.builds:
        raise IllegalMoveError(f"{card} takes nothing: name what it takes, or trail it")
    if not values.in_hand[card]:
        if [other.rank for other in move.table_cards] != [card.rank]:
            raise IllegalMoveError(f"{card} takes exactly one picture of its own rank")
        return
    misfits = {value: _misfit(move, value, values) for value in values.in_hand[card]}
    if all(misfits.values()):
        reasons = (
            f"{f'as {value}, ' if len(misfits) > 1 else ''}{card} cannot take {misfit}"
            for value, misfit in misfits.items()
        )
        raise IllegalMoveError("; ".join(reasons))
    leftovers = [
        leftover_objection(position, move, card, value, taken)
        for value, misfit in misfits.items()
        if not misfit
    ]
    if all(leftovers):
        _refuse(leftovers[0])
    _refuse(guard_objection(position, card, taken))


def _misfit(move: Move, value: int, values: Values) -> str | None:
    """The first group or build of `move` that is not worth `value`, and why."""
    for group in move.groups:
        if objection := values.objection(group, value):
            return f"{spell_group(group)}: {objection}"
    for build in move.builds:
        if build.value != value:
            return f"{build}: that build is worth {build.value}"
    return None


def _check_build(position: Position, move: Move, lifted: Sequence[Build]) -> None:
    variant, rules = position.variant, position.variant.building
    if rules is None:
        raise IllegalMoveError(f"there are no builds in {variant.id}: take, or trail")
    if not 1 <= move.value <= rules.highest:
        raise IllegalMoveError(f"a build is worth 1 to {rules.highest}, not {move.value}")
    if len(lifted) > 1:
        raise IllegalMoveError("builds never merge: join one at most")
    if move.card is None:
        _check_table_step(position, move)
    elif move.raised:
        _check_raise(move.card, lifted[0], move.value, variant.values)
    elif not any(move.card in group for group in move.groups):
        raise IllegalMoveError(f"{move.card} is played, so it must be in one of the groups")
    elif not move.table_cards:
        raise IllegalMoveError(f"{move.card} alone is no build: add cards from the table")
    if misfit := _misfit(move, move.value, variant.values):
        raise IllegalMoveError(f"a build of {move.value} cannot hold {misfit}")
    onto = lifted[0] if lifted else None
    _refuse(building_objection(position, rules, move.card, move.value, onto))


def _check_raise(card: Card, build: Build, value: int, values: Values) -> None:
    if card not in values.in_sum:
        raise IllegalMoveError(f"{card} raises nothing: it is a picture, and has no value")
    if (total := build.value + values.in_sum[card]) != value:
        raise IllegalMoveError(f"{card} raises a build of {build.value} to {total}, not {value}")


def _check_table_step(position: Position, move: Move) -> None:
    groups = move.groups
    if move.builds:
        if len(groups) != 1:
            raise IllegalMoveError("a table step adds exactly one group to a build")
    elif len(groups) == 1:
        if len(groups[0]) == 1:
            raise IllegalMoveError(f"{groups[0][0]} alone is no build: add a group to it")
    elif len(groups) != 2 or not any(len(g) == 1 and g[0] in position.loose for g in groups):
        raise IllegalMoveError(
            "a table step makes a single build of loose cards, "
            "or adds one group to a loose card or to a build"
        )
