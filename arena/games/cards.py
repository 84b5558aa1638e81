"""Playing cards and their notation."""

from bisect import insort
from collections.abc import Iterable

from arena.games.errors import NotationError
from arena.messages import Phrase
from arena.text import quoted

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, JACK, KING = 1, 11, 13

# The last entry is the invisible mark that phones put after a suit's symbol.
_SPELLINGS = str.maketrans({"♣": "C", "♦": "D", "♥": "H", "♠": "S", "\ufe0f": None})
_NOT_A_CARD = Phrase(
    "not-a-card",
    "%(text)s is not a card: write a rank (%(ranks)s) and a suit (%(suits)s), as in 8S",
)


class Card(int):
    """A card. It is also its number on the wire, 4 × rank + suit, so cards sort by rank."""

    rank: int
    """From 1 (ace) to 13 (king)."""
    suit: str
    """`C`, `D`, `H` or `S`."""
    is_red: bool
    is_picture: bool

    def __init__(self, number: int) -> None:
        self.rank, self.suit = number // 4, SUITS[number % 4]
        self.is_red = self.suit in "DH"
        self.is_picture = self.rank >= JACK

    def __setattr__(self, name: str, value: object) -> None:
        if hasattr(self, name):
            raise AttributeError(f"every game shares this card, so its {name} cannot be changed")
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return RANKS[self.rank - 1] + self.suit

    def __format__(self, spec: str) -> str:
        return format(repr(self), spec)


Cards = tuple[Card, ...]

PACK: Cards = tuple(Card(number) for number in range(4 * ACE, 4 * (KING + 1)))
_BY_NAME = {str(card): card for card in PACK}


def parse_card(text: str) -> Card:
    """Read `TD`, `10d` or `10♦`."""
    name = text.strip().upper().translate(_SPELLINGS).replace("10", "T")
    if name not in _BY_NAME:
        raise NotationError(_NOT_A_CARD(text=quoted(text), ranks=RANKS, suits=SUITS))
    return _BY_NAME[name]


def parse_cards(text: str) -> Cards:
    """Read cards that spaces or commas separate."""
    return tuple(map(parse_card, text.replace(",", " ").split()))


def spell(cards: Iterable[Card]) -> str:
    """The inverse of `parse_cards`."""
    return " ".join(map(str, cards))


def in_order(cards: Iterable[Card]) -> Cards:
    """Sorted, so that the order tells nothing of how the cards came."""
    return tuple(sorted(cards))


def with_card(cards: Cards, card: Card) -> Cards:
    """`cards`, which are in order, with `card` in its place."""
    longer = list(cards)
    insort(longer, card)
    return tuple(longer)


def without(cards: Cards, *removed: Card) -> Cards:
    """`cards` less one copy of each of `removed`, which must all be there."""
    left = list(cards)
    for card in removed:
        left.remove(card)
    return tuple(left)
