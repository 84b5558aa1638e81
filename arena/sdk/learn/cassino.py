"""Cassino as numbers. docs/learning.md has the layout, which trained models rely on."""

from itertools import chain

from arena.games.cassino.moves import Move, Verb
from arena.games.cassino.view import View
from arena.sdk.learn.features import Features, cards, one_of

MOVE_SIZE = 125
SMALLEST = 0
VALUES = range(1, 17)


def view_features(view: View) -> Features:
    seats = view.seating.seats_from(view.seat)
    features = cards(view.hand) + cards(view.loose)
    features += cards(view.set_aside) + cards(view.shuffled_back)
    features += [view.stock_size, view.round, view.turn.card_played]
    features += one_of(view.turn.must_take, VALUES)
    for seat in seats:
        builds = [build for build in view.builds if build.owner == seat]
        features += cards(chain(*(build.cards for build in builds)))
        features += [sum(len(b.groups) for b in builds if b.value == value) for value in VALUES]
        features += [view.hand_sizes[seat], seat == view.lead, seat == view.last_player]
    for side in map(view.seating.side_of, seats[: view.seating.sides]):
        sweeps = sum(sweep.side == side for sweep in view.sweeps)
        features += cards(view.piles[side]) + cards(view.piles[side][-1:])
        features += [view.totals[side], sweeps, side == view.last_capturer]
    return features


def move_features(view: View, move: Move) -> Features:
    features = one_of(move.verb, Verb) + cards([move.card]) + cards(move.table_cards)
    return [*features, *one_of(move.value, VALUES), move.raised is not None]
