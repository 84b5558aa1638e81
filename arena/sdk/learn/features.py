"""The pieces that every family's encoding is made of. Each is a list of small whole numbers."""

from collections.abc import Iterable

from arena.games.cards import PACK, Card

Features = list[int]


def cards(held: Iterable[Card | None]) -> Features:
    """How many there are of each card, in the order of `PACK`."""
    counts = [0] * len(PACK)
    for card in filter(None, held):
        counts[card - PACK[0]] += 1
    return counts


def one_of(choice: object, choices: Iterable[object]) -> Features:
    return [int(choice == each) for each in choices]
