"""Protobuf's wire format, for the few messages that are written at every decision.

Setting their fields one by one through the library took a third of the referee's time. A field's
number never changes, and the library parses all that is packed here before it goes anywhere.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from arena.games.cards import Cards

_NUMBER, _BYTES = 0, 2
_ONE_BYTE = 128


def varint(number: int) -> bytes:
    if number < _ONE_BYTE:
        return bytes((number,))
    return bytes((number % _ONE_BYTE | _ONE_BYTE,)) + varint(number // _ONE_BYTE)


@lru_cache(256)
def signed(numbers: tuple[int, ...]) -> bytes:
    """The content of a repeated `sint32`."""
    return b"".join([varint(2 * n if n >= 0 else -2 * n - 1) for n in numbers])


class _Starts(dict[int, bytes]):
    """A field's tag, followed by each number that has been asked for."""

    def __init__(self, field: int, kind: int) -> None:
        self._tag = varint(field << 3 | kind)

    def __missing__(self, number: int) -> bytes:
        packed = self._tag + varint(number)
        if number < 1024:
            self[number] = packed
        return packed


def number_field(field: int) -> dict[int | None, bytes]:
    """By its value. None leaves it out."""
    packed: dict[Any, bytes] = _Starts(field, _NUMBER)
    packed[None] = b""
    return packed


def bytes_field(field: int) -> Callable[[bytes], bytes]:
    """For a message, a string, or a repeated number."""
    starts = _Starts(field, _BYTES)
    return lambda content: starts[len(content)] + content


def groups_field(field: int) -> Callable[[Iterable[Cards]], bytes]:
    """For a repeated `Cards`. Each card is one byte."""
    outer, inner = _Starts(field, _BYTES), _Starts(1, _BYTES)

    def pack(groups: Iterable[Cards]) -> bytes:
        packed = b""
        for group in groups:
            cards = inner[len(group)] + bytes(group)
            packed += outer[len(cards)] + cards
        return packed

    return pack
