"""Checking one move. A move names its groups, so nothing is searched for."""

from collections import Counter
from dataclasses import replace

from arena.games.cards import spell
from arena.games.cassino.builds import Group, NamedBuild, spell_group
from arena.games.cassino.moves import Move, Verb
from arena.games.cassino.position import Position
from arena.games.cassino.values import Values
from arena.games.errors import IllegalMoveError


def judge(position: Position, move: Move) -> Move:
    """`move`, with its builds written as they stand on the table."""
    if move.card not in position.hand:
        raise IllegalMoveError(f"{move.card} is not in the hand, which is {spell(position.hand)}")
    if move.value and move.verb is not Verb.BUILD:
        raise IllegalMoveError(f"a {move.verb} announces no value: only a build does")
    _check_loose_cards(position, move)
    move = replace(move, builds=_standing_builds(position, move))
    _CHECKS[move.verb](position, move)
    _check_guards(position, move)
    return move


def sum_objection(group: Group, value: int, values: Values) -> str | None:
    """Why `group` is not a group of `value`, if it is not."""
    for card in group:
        if card not in values:
            return f"{card} is a picture, and has no value"
    total = sum(values[card] for card in group)
    return None if total == value else f"that group sums to {total}"


def _check_loose_cards(position: Position, move: Move) -> None:
    if not all(move.groups):
        raise IllegalMoveError("a group is empty: each needs at least one card")
    for card in Counter(move.loose_cards) - Counter(position.loose):
        if card in position.loose or card == move.card:
            raise IllegalMoveError(f"{card} is used twice: no card counts in two groups")
        if any(card in build.cards for build in position.builds):
            raise IllegalMoveError(f"{card} is in a build, which goes whole and joins no sum")
        raise IllegalMoveError(f"{card} is not on the table")


def _standing_builds(position: Position, move: Move) -> tuple[NamedBuild, ...]:
    left = list(position.builds)
    found = []
    for name in move.builds:
        build = next((build for build in left if build.answers_to(name)), None)
        if build is None:
            raise IllegalMoveError(f"{name} is not on the table, or is named twice")
        left.remove(build)
        found.append(build.named_by(position.seat))
    return tuple(found)


def _check_trail(position: Position, move: Move) -> None:
    if move.groups or move.builds:
        raise IllegalMoveError(f"trailing {move.card} touches no other card")


def _check_take(position: Position, move: Move) -> None:
    values = position.variant.values
    if not move.groups and not move.builds:
        raise IllegalMoveError(f"{move.card} takes nothing: name what it takes, or trail it")
    if move.card not in values:
        if [card.rank for card in move.table_cards] != [move.card.rank]:
            raise IllegalMoveError(f"{move.card} takes exactly one picture of its own rank")
        return
    _check_values(move, values[move.card], values, f"{move.card} cannot take")


def _check_build(position: Position, move: Move) -> None:
    variant = position.variant
    if not 1 <= move.value <= variant.highest_build:
        raise IllegalMoveError(f"a build is worth 1 to {variant.highest_build}, not {move.value}")
    if not any(move.card in group for group in move.groups):
        raise IllegalMoveError(f"{move.card} is played, so it must be in one of the groups")
    if len(move.builds) > 1:
        raise IllegalMoveError("builds never merge: join one at most")
    if not move.table_cards:
        raise IllegalMoveError(f"{move.card} alone is no build: add cards from the table")
    _check_values(move, move.value, variant.values, f"a build of {move.value} cannot hold")
    if move.value not in position.values_kept(move.card):
        raise IllegalMoveError(f"building {move.value} needs a card of that value kept in hand")


def _check_values(move: Move, value: int, values: Values, refusal: str) -> None:
    for group in move.groups:
        if objection := sum_objection(group, value, values):
            raise IllegalMoveError(f"{refusal} {spell_group(group)}: {objection}")
    for build in move.builds:
        if build.value != value:
            raise IllegalMoveError(f"{refusal} {build}: that build is worth {build.value}")


def _check_guards(position: Position, move: Move) -> None:
    for build in position.guarded_only_by(move.card):
        if move.verb is not Verb.TAKE or build not in move.builds:
            raise IllegalMoveError(f"{move.card} is the last guard of {build}, so it must take it")


_CHECKS = {Verb.TRAIL: _check_trail, Verb.TAKE: _check_take, Verb.BUILD: _check_build}
