"""Cards on the wire. A card is its own number there, so only reading needs any care."""

from collections.abc import Sequence
from typing import cast

from arena.games.cards import PACK, Card, Cards
from arena.games.errors import NotationError
from arena.messages import Phrase
from arena.v1 import cards_pb2

_NO_SUCH_CARD = Phrase(
    "no-such-card-number", "%(number)s is not a card: cards are numbered 4 to 55"
)


class _ByNumber(dict[int, Card]):
    def __missing__(self, number: int) -> Card:
        raise NotationError(_NO_SUCH_CARD(number=number))


_BY_NUMBER = _ByNumber({int(card): card for card in PACK})


def encode_card(card: Card | None) -> cards_pb2.Card.ValueType:
    return cast("cards_pb2.Card.ValueType", card or 0)


def encode_cards(cards: Cards) -> Sequence[cards_pb2.Card.ValueType]:
    return cast("Sequence[cards_pb2.Card.ValueType]", cards)


def decode_card(number: int) -> Card:
    return _BY_NUMBER[number]


def decode_optional_card(number: int) -> Card | None:
    return decode_card(number) if number else None


def decode_cards(numbers: Sequence[int]) -> Cards:
    # A slice of a repeated field is a list, which is much quicker to go through.
    return tuple(map(_BY_NUMBER.__getitem__, numbers[:])) if numbers else ()


def decode_groups(groups: Sequence[cards_pb2.Cards]) -> tuple[Cards, ...]:
    return tuple([decode_cards(group.cards) for group in groups[:]]) if groups else ()
