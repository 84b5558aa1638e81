"""How the cards go out."""

from collections.abc import Callable, Mapping
from functools import cache
from itertools import count, islice
from typing import NamedTuple

from arena.games.cards import Card, Cards, in_order, without
from arena.games.game import Shuffle


class Deal(NamedTuple):
    hands: tuple[Cards, ...]
    """In order of play from the lead; the dealer's is the last."""
    table: Cards
    stock: Cards
    shuffled_back: Cards = ()


Dealing = Callable[[Cards, int, bool], Deal]
"""From the stock, the number of seats and whether it is the round's first deal."""


def four_each(stock: Cards, seats: int, first: bool) -> Deal:
    return _in_twos(stock, seats, each=4, to_table=4 if first else 0)


def long_hands(each: Mapping[int, int]) -> Dealing:
    """So many cards each, by the number of seats, and at first four to the table."""
    return lambda stock, seats, first: _in_twos(stock, seats, each[seats], 4 if first else 0)


def four_each_after(first_deal: Mapping[int, tuple[int, int]]) -> Dealing:
    """`first_deal` gives the cards for each hand and for the table, by the number of seats."""
    return lambda stock, seats, first: _in_twos(
        stock, seats, *(first_deal[seats] if first else (4, 0))
    )


def _in_twos(stock: Cards, seats: int, each: int, to_table: int) -> Deal:
    dealt = min(len(stock), seats * each + to_table)
    *hands, table = (map(stock.__getitem__, got) for got in _shares(dealt, seats, each, to_table))
    return Deal(tuple(map(in_order, hands)), tuple(table), stock[dealt:])


@cache
def _shares(dealt: int, seats: int, each: int, to_table: int) -> list[list[int]]:
    """Which of the stock's cards each hand gets, and then the table.

    The table is served just before the dealer. A stock that is too short goes one by one.
    """
    hands: list[list[int]] = [[] for _ in range(seats)]
    table: list[int] = []
    places = [*((hand, each) for hand in hands[:-1]), (table, to_table), (hands[-1], each)]
    packet = 2 if dealt == seats * each + to_table else 1
    cards = iter(range(dealt))
    for _ in range(0, max(each, to_table), packet):
        for place, size in places:
            place += islice(cards, min(packet, size - len(place)))
    return [*hands, table]


def replace_on_table(
    deal: Deal, unwanted: frozenset[Card], shuffle: Shuffle, round_number: int
) -> Deal:
    """Shuffle the table's `unwanted` cards into the stock and draw others, until none is left."""
    reshuffles = count(1)
    while back := tuple(card for card in deal.table if card in unwanted):
        stock = shuffle((*deal.stock, *back), round_number, next(reshuffles))
        table = (*without(deal.table, *back), *stock[: len(back)])
        deal = Deal(deal.hands, table, stock[len(back) :], in_order({*deal.shuffled_back, *back}))
    return deal
