"""Cards on the wire. A card is its own number there, so only reading needs any care."""

from collections.abc import Iterable, Sequence
from typing import cast

from arena.games.cards import PACK, Card, Cards
from arena.games.errors import NotationError
from arena.v1 import cards_pb2

_BY_NUMBER = {int(card): card for card in PACK}


def encode_card(card: Card | None) -> cards_pb2.Card.ValueType:
    return cards_pb2.Card.ValueType(card or 0)


def encode_cards(cards: Cards) -> Sequence[cards_pb2.Card.ValueType]:
    return cast("Sequence[cards_pb2.Card.ValueType]", cards)


def encode_groups(groups: Iterable[Cards]) -> list[cards_pb2.Cards]:
    return [cards_pb2.Cards(cards=encode_cards(group)) for group in groups]


def decode_card(number: int) -> Card:
    if number not in _BY_NUMBER:
        raise NotationError(f"{number} is not a card: cards are numbered 4 to 55")
    return _BY_NUMBER[number]


def decode_optional_card(number: int) -> Card | None:
    return decode_card(number) if number else None


def decode_cards(numbers: Iterable[int]) -> Cards:
    return tuple(map(decode_card, numbers))


def decode_groups(groups: Iterable[cards_pb2.Cards]) -> tuple[Cards, ...]:
    return tuple(decode_cards(group.cards) for group in groups)
