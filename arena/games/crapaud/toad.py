"""What makes a hand a toad."""

from collections.abc import Sequence

from arena.games.cards import PACK, Card, Cards

TOAD = (10, 10)
"""A toad's totals in red and in black."""


def points(card: Card) -> int:
    return 2 if card.is_picture else card.rank


_RED = 256
"""More than all the black cards are worth, so that one sum can hold both totals."""
_WEIGHTS = {card: points(card) * (_RED if card.is_red else 1) for card in PACK}
_WEIGHT_OF_A_CARD = frozenset(_WEIGHTS.values())
_TOAD = TOAD[0] * _RED + TOAD[1]


def totals(hand: Cards) -> tuple[int, int]:
    """The hand's points in red and in black."""
    return divmod(_weight(hand), _RED)


def is_toad(hand: Cards) -> bool:
    return _weight(hand) == _TOAD


def spare_cards(hand: Cards) -> Sequence[Card | None]:
    """Each discard that would leave a toad. None stands for keeping every card."""
    excess = _weight(hand) - _TOAD
    if excess not in _WEIGHT_OF_A_CARD:
        return () if excess else (None,)
    return [card for card in hand if _WEIGHTS[card] == excess]


def _weight(hand: Cards) -> int:
    weight = 0
    for card in hand:
        weight += _WEIGHTS[card]
    return weight


def is_supreme_toad(hand: Cards) -> bool:
    """A red ten and a black ten, which win back a life."""
    return len(hand) == 2 and is_toad(hand)
