"""What makes a hand a toad."""

from arena.games.cards import Card, Cards

TOAD = (10, 10)
"""A toad's totals in red and in black."""


def points(card: Card) -> int:
    return 2 if card.is_picture else card.rank


def totals(hand: Cards) -> tuple[int, int]:
    """The hand's points in red and in black."""
    red = black = 0
    for card in hand:
        if card.is_red:
            red += points(card)
        else:
            black += points(card)
    return red, black


def is_toad(hand: Cards) -> bool:
    return totals(hand) == TOAD


def is_supreme_toad(hand: Cards) -> bool:
    """A red ten and a black ten, which win back a life."""
    return len(hand) == 2 and is_toad(hand)
