"""Guessing the cards that a seat cannot see."""

from itertools import chain, islice
from random import Random

from arena.games.cards import PACK, in_order, without
from arena.games.crapaud.state import Player, State
from arena.games.crapaud.view import View
from arena.games.game import Held


def sample(view: View, chance: Random, held: Held) -> State:
    seen = {*view.hand, *view.face_up, *view.discards, *chain(*(p.known for p in view.players))}
    guessed = {
        seat: tuple(card for card in cards if card not in view.players[seat].known)
        for seat, cards in held.items()
    }
    unseen = list(
        without(tuple(card for card in PACK if card not in seen), *chain(*guessed.values()))
    )
    chance.shuffle(unseen)
    # A stock that was made of the discards holds nothing else.
    drawable = [card for card in unseen if card in view.reshuffled] if view.reshuffled else unseen
    stock = tuple(drawable[: view.stock_size])
    in_hands = list(set(unseen).difference(stock))
    chance.shuffle(in_hands)
    hidden = iter(in_hands)
    players = []
    for seat, p in enumerate(view.players):
        known = view.hand if seat == view.seat else p.known + guessed.get(seat, ())
        hand = in_order((*known, *islice(hidden, p.hand_size - len(known))))
        players.append(Player(p.lives, hand, p.known, p.is_toad, p.turns, p.out_in_round))
    return State(
        players=tuple(players),
        round=view.round,
        lead=view.lead,
        to_play=view.seat,
        face_up=view.face_up,
        stock=stock,
        discards=view.discards,
        must_discard=view.must_discard,
        taken=view.taken,
        passes=view.passes,
        reshuffles=1 if view.reshuffled else 0,
        reshuffled=view.reshuffled,
    )
