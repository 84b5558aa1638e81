"""A match's seed, and everything that is drawn from it.

Each draw has a stream of its own, so no game disturbs another.
docs/reference/fairness.md specifies the method, with test vectors.
"""

import hashlib
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self, TypeVar

from arena.games.cards import Cards, in_order
from arena.games.game import Shuffle

T = TypeVar("T")


@dataclass(frozen=True)
class Seed:
    secret: bytes = field(repr=False)

    @classmethod
    def fresh(cls) -> Self:
        return cls(secrets.token_bytes(32))

    @classmethod
    def from_text(cls, text: str) -> Self:
        """For repeatable local play. Such a seed can be guessed, so no league uses one."""
        return cls(hashlib.sha256(text.encode(errors="surrogateescape")).digest())

    @cached_property
    def hash(self) -> str:
        """The commitment that the bots get before the first move."""
        return hashlib.sha256(self.secret).hexdigest()

    def shuffle_for(self, deal: int) -> Shuffle:
        def shuffle(cards: Cards, round_number: int, reshuffle: int) -> Cards:
            return self.permute(in_order(cards), f"deal/{deal}/{round_number}/{reshuffle}")

        return shuffle

    def lineup(self, game_number: int, sides: int) -> tuple[int, ...]:
        """Which entrant plays each side. Over a rotation, everybody plays every side once.

        Sitting after a weak bot is an advantage, so each rotation draws a new order.
        """
        rotation, shift = divmod(game_number - 1, sides)
        order = tuple(range(sides))
        if sides > 2:
            order = self.permute(order, f"seats/{rotation}")
        return order[shift:] + order[:shift]

    def derive(self, purpose: str) -> int:
        """A seed for another generator, which tells nothing of this one."""
        return int.from_bytes(self._shake(purpose, 32))

    def permute(self, items: Sequence[T], purpose: str) -> tuple[T, ...]:
        """Fisher-Yates, for up to 256 items. Bytes that would favour low numbers are skipped."""
        order = list(items)
        size = len(order)
        for byte in self._stream(purpose):
            if size <= 1:
                break
            if byte < 256 - 256 % size:
                pick = byte % size
                size -= 1
                order[size], order[pick] = order[pick], order[size]
        return tuple(order)

    def _stream(self, purpose: str) -> Iterator[int]:
        used = 0
        while True:
            yield from self._shake(purpose, used + 128)[used:]
            used += 128

    def _shake(self, purpose: str, length: int) -> bytes:
        return hashlib.shake_256(self.secret + purpose.encode()).digest(length)
