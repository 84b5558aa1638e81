"""A plug-in's game as numbers. Trained models rely on the layout of docs/reference/encoding.md."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any, TypeVar

from arena.games.plugin.moves import Move
from arena.games.plugin.snapshot import Slot
from arena.games.plugin.view import View
from arena.games.plugin.zones import HIDDEN
from arena.sdk.learn.features import LARGEST, cards, numbers

WORD_SIZE = 32
MOVE_SIZE = 2 * 52 + WORD_SIZE + 1
SMALLEST = -LARGEST

T = TypeVar("T")


def view_features(view: View) -> bytearray:
    own = view.seating.side_of(view.seat)
    features = bytearray(numbers(view.round, *view.scores[own:], *view.scores[:own]))
    for _, held in _from_the_seat(view, view.zones()):
        seen = () if HIDDEN in held else held
        features += cards(seen) + cards(seen[-1:]) + numbers(len(held))
    for slot, value in _from_the_seat(view, view.counters()):
        features += numbers(value if isinstance(value, int) else 0, value is None)
        if not isinstance(slot.field.start, int):
            features += _words([value] if isinstance(value, str) and value else [])
    return features


def move_features(view: View, move: Move) -> bytearray:
    number = next(iter(move.numbers), 0)
    return cards(move.cards[:1]) + cards(move.cards[1:]) + _words(move.words) + numbers(number)


def _from_the_seat(view: View, items: Iterable[tuple[Slot[Any], T]]) -> list[tuple[Slot[Any], T]]:
    """Of what each seat or side has, the viewer's own comes first."""
    by_name: dict[str, list[tuple[Slot[Any], T]]] = {}
    for item in items:
        by_name.setdefault(item[0].name, []).append(item)
    turned = []
    for each in by_name.values():
        own = each[0][0].field.owner_for(view.seat, view.seating) or 0
        turned += each[own:] + each[:own]
    return turned


def _words(words: Iterable[str]) -> bytearray:
    """The game's words are not known beforehand, so each marks the places that its hash picks."""
    counts = [0] * WORD_SIZE
    for word in words:
        for byte in sha256(word.encode()).digest()[:3]:
            counts[byte % WORD_SIZE] += 1
    return bytearray(numbers(*counts))
