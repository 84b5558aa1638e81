"""The pieces that every family's encoding is made of. Each byte is a number from -127 to 127."""

from collections.abc import Iterable

from arena.games.cards import PACK, Card

LARGEST = 127
FIRST_CARD = int(PACK[0])
_AFTER_THE_LAST = int(PACK[-1]) + 1


def cards(held: Iterable[Card | None]) -> bytearray:
    """How many there are of each card, in the order of `PACK`."""
    counts = bytearray(_AFTER_THE_LAST)
    for card in held:
        counts[card or 0] += 1
    return counts[FIRST_CARD:]


def numbers(*values: int) -> bytes:
    return bytes([n if 0 <= n <= LARGEST else max(-LARGEST, min(n, LARGEST)) % 256 for n in values])


def one_of(index: int, count: int) -> bytearray:
    """All zeros, if `index` is not below `count`."""
    flags = bytearray(count)
    if 0 <= index < count:
        flags[index] = 1
    return flags
