"""Scopa's cards, and the four points of a round."""

from collections.abc import Callable, Iterator, Sequence

from arena.plugin import PACK, Card, parse_card

Pile = Sequence[Card]

FORTY_CARDS = tuple(card for card in PACK if card.rank not in (8, 9, 10))
COINS = "D"
SETTEBELLO = parse_card("7D")

_PICTURE_VALUES = {11: 8, 12: 9, 13: 10}
_PRIMES = {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12}
_PRIME_OF_A_PICTURE = 10


def value(card: Card) -> int:
    return _PICTURE_VALUES.get(card.rank, card.rank)


def prime(card: Card) -> int:
    return _PRIMES.get(card.rank, _PRIME_OF_A_PICTURE)


def primiera(pile: Pile) -> int:
    """The best card of each suit. A pile that lacks a suit has no primiera."""
    best = [max((prime(card) for card in pile if card.suit == suit), default=0) for suit in "CDHS"]
    return sum(best) if all(best) else 0


CONTESTS: dict[str, Callable[[Pile], int]] = {
    "the cards": len,
    "the coins": lambda pile: sum(card.suit == COINS for card in pile),
    "the settebello": lambda pile: SETTEBELLO in pile,
    "the primiera": primiera,
}


def contests_won(piles: Sequence[Pile], side: int) -> Iterator[str]:
    """A tie scores for nobody."""
    for contest, measure in CONTESTS.items():
        rivals = [measure(pile) for other, pile in enumerate(piles) if other != side]
        if measure(piles[side]) > max(rivals):
            yield contest


def worth(card: Card) -> float:
    """About how much of a point it brings, for `greedy`."""
    for_primiera = (prime(card) - _PRIME_OF_A_PICTURE) / 40
    return 1 / 20 + (card.suit == COINS) / 6 + (card == SETTEBELLO) + for_primiera
