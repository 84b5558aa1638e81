"""Guessing the cards that a seat cannot see."""

from itertools import chain
from random import Random

from arena.games.cards import Card, Cards, in_order, without
from arena.games.cassino.state import State
from arena.games.cassino.view import View
from arena.games.game import Held


def sample(view: View, chance: Random, held: Held) -> State:
    built = (build.cards for build in view.builds)
    seen = chain(view.hand, view.loose, view.set_aside, *view.piles, *built, *held.values())
    unseen = without(view.variant.cards, *seen)
    in_stock = [card for card in _shuffled_back_since_the_deal(view) if card in unseen]
    free = list(without(unseen, *in_stock))
    chance.shuffle(free)
    hands = [
        list(view.hand) if seat == view.seat else _with_guards(view, seat, held.get(seat, ()), free)
        for seat in range(view.seating.seats)
    ]
    # Drawing the guards has left the front of the pack short of their values.
    chance.shuffle(free)
    for hand, size in zip(hands, view.hand_sizes, strict=True):
        hand += [free.pop() for _ in range(size - len(hand))]
    for card in in_stock:
        free.insert(chance.randint(0, len(free)), card)
    return State(
        variant=view.variant,
        seating=view.seating,
        to_play=view.seat,
        hands=tuple(map(in_order, hands)),
        loose=view.loose,
        builds=view.builds,
        piles=view.piles,
        stock=tuple(free),
        round=view.round,
        totals=view.totals,
        turn=view.turn,
        sweeps=view.sweeps,
        last_capturer=view.last_capturer,
        last_player=view.last_player,
        set_aside=view.set_aside,
        shuffled_back=view.shuffled_back,
    )


def _with_guards(view: View, seat: int, held: Cards, free: list[Card]) -> list[Card]:
    """The owner of a build must hold a card that takes it."""
    hand, values = list(held), view.variant.values.in_hand
    for value in {build.value for build in view.builds if build.owner == seat}:
        if not any(value in values[card] for card in held):
            guard = next((card for card in free if value in values[card]), None)
            if guard is None:
                raise ValueError("no card is left to guard a build")
            hand.append(guard)
            free.remove(guard)
    return hand


def _shuffled_back_since_the_deal(view: View) -> Cards:
    """They went back after the first hands were dealt, so they are in none of those."""
    if not view.shuffled_back:
        return ()
    first_deal = view.variant.dealing(view.variant.cards, view.seating.seats, True)
    return view.shuffled_back if view.stock_size == len(first_deal.stock) else ()
