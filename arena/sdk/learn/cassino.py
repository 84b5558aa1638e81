"""Cassino as numbers. docs/reference/encoding.md has the layout, which trained models rely on."""

from arena.games.cassino.moves import Move, Verb
from arena.games.cassino.view import View
from arena.sdk.learn.features import FIRST_CARD, cards, numbers, one_of

MOVE_SIZE = 125
SMALLEST = 0
VALUES = 16

_VERBS = {verb: index for index, verb in enumerate(Verb)}
_PLAYED, _LIFTED, _VALUE, _RAISES = 4 - FIRST_CARD, 56 - FIRST_CARD, 108 - 1, 124
_NO_BUILD = bytes(52 + VALUES)


def view_features(view: View) -> bytearray:
    seats = view.seating.seats_from(view.seat)
    features = cards(view.hand) + cards(view.loose)
    features += cards(view.set_aside) + cards(view.shuffled_back)
    features += numbers(view.stock_size, view.round, view.turn.card_played)
    features += one_of(view.turn.must_take - 1, VALUES)
    for seat in seats:
        features += _builds_of(view, seat) if view.builds else _NO_BUILD
        features += numbers(view.hand_sizes[seat], seat == view.lead, seat == view.last_player)
    for side in map(view.seating.side_of, seats[: view.seating.sides]):
        sweeps = [sweep.side for sweep in view.sweeps].count(side)
        features += cards(view.piles[side]) + cards(view.piles[side][-1:])
        features += numbers(view.totals[side], sweeps, side == view.last_capturer)
    return features


def _builds_of(view: View, seat: int) -> bytearray:
    builds, groups = [build for build in view.builds if build.owner == seat], bytearray(VALUES)
    for build in builds:
        groups[build.value - 1] += len(build.groups)
    return cards([card for build in builds for group in build.groups for card in group]) + groups


def move_features(view: View, move: Move) -> bytearray:
    """Written in place, since there is one for every move of every step."""
    row = bytearray(MOVE_SIZE)
    row[_VERBS[move.verb]] = 1
    if move.card:
        row[_PLAYED + move.card] = 1
    if move.groups or move.builds or move.raised:
        for card in move.table_cards:
            row[_LIFTED + card] += 1
    if move.value:
        row[_VALUE + move.value] = 1
    row[_RAISES] = move.raised is not None
    return row
