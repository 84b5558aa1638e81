"""Crapaud as numbers. docs/reference/encoding.md has the layout, which trained models rely on."""

from arena.games.crapaud.moves import Move, Verb
from arena.games.crapaud.toad import is_toad, totals
from arena.games.crapaud.view import View
from arena.games.game import Seating
from arena.sdk.learn.features import cards, numbers, one_of

MOVE_SIZE = 62
SMALLEST = 0

_VERBS = list(Verb)


def view_features(view: View) -> bytearray:
    features = cards(view.hand) + cards([view.taken]) + cards(view.face_up)
    features += cards(view.discards[-1:]) + cards(view.discards) + cards(view.reshuffled)
    features += numbers(
        *totals(view.hand), view.must_discard, view.stock_size, view.round, view.passes
    )
    for seat in Seating(len(view.players)).seats_from(view.seat):
        player = view.players[seat]
        features += cards(player.known)
        features += numbers(player.lives, player.hand_size, player.is_toad, player.turns)
        features += numbers(player.out_in_round, seat == view.lead)
    return features


def move_features(view: View, move: Move) -> bytearray:
    card = view.discards[-1] if move.verb is Verb.TAKE_DISCARD else move.card
    hand = view.hand_after(move) if move.verb.ends_turn else (*view.hand, *filter(None, [card]))
    verb = one_of(_VERBS.index(move.verb), len(_VERBS))
    return verb + cards([card]) + numbers(move.claim, *totals(hand), is_toad(hand))
