"""How the cards go out."""

from collections.abc import Callable
from typing import NamedTuple

from arena.games.cards import Card, Cards, in_order


class Deal(NamedTuple):
    hands: tuple[Cards, ...]
    """In order of play from the lead; the dealer's is the last."""
    table: Cards
    stock: Cards


Dealing = Callable[[Cards, int, bool], Deal]
"""From the stock, the number of seats and whether it is the round's first deal."""


def four_each(stock: Cards, seats: int, first: bool) -> Deal:
    """Four cards each in twos, and at first four to the table, which comes before the dealer.

    A stock too short for that goes out one by one.
    """
    hands: list[list[Card]] = [[] for _ in range(seats)]
    table: list[Card] = []
    places = [*hands[:-1], table, hands[-1]] if first else hands
    wanted = 4 * len(places)
    packet = 2 if len(stock) >= wanted else 1
    for position, card in enumerate(stock[:wanted]):
        places[position // packet % len(places)].append(card)
    return Deal(tuple(map(in_order, hands)), tuple(table), stock[wanted:])
