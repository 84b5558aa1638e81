"""The Bradley-Terry likelihood of many blocks, as arrays."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arena.rating.blocks import Block

Array = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Numbers = NDArray[np.integer[Any]]


def logistic(gap: Array) -> Array:
    chance: Array = (1 + np.tanh(gap / 2)) / 2
    return chance


@dataclass(frozen=True)
class Batch:
    """Blocks of one shape. Axes: b for the block, c for its comparisons, m and n for its bots."""

    members: NDArray[np.intp]
    design: Array
    points: Array
    games: Array

    def gaps(self, strengths: Array) -> Array:
        gaps: Array = np.einsum("bcm,bm->bc", self.design, strengths[self.members])
        return gaps

    def log_likelihood(self, strengths: Array) -> float:
        gaps = self.gaps(strengths)
        return float((self.points * gaps - self.games * np.logaddexp(0, gaps)).sum())

    def gradients(self, strengths: Array) -> Array:
        surprise = self.points - self.games * logistic(self.gaps(strengths))
        gradients: Array = np.einsum("bc,bcm->bm", surprise, self.design)
        return gradients

    def information(self, strengths: Array, least: float = 0) -> Array:
        """Each game is taken to tell at `least` so much, however one-sided it is."""
        chance = logistic(self.gaps(strengths))
        weighted = self.design * (self.games * np.maximum(chance * (1 - chance), least))[..., None]
        return weighted.transpose(0, 2, 1) @ self.design


def batches_of(blocks: Iterable[Block], index: dict[Hashable, int]) -> list[Batch]:
    """Bots that `index` does not know yet are added to it."""
    shapes: dict[tuple[int, int], tuple[list[int], list[float], list[float]]]
    shapes = defaultdict(lambda: ([], [], []))
    for block in filter(None, blocks):
        bots = list(dict.fromkeys(bot for each in block for bot in each.first + each.second))
        members, design, totals = shapes[len(block), len(bots)]
        members += [index.setdefault(bot, len(index)) for bot in bots]
        for first, second, points, games in block:
            design += [first.count(b) / len(first) - second.count(b) / len(second) for b in bots]
            totals += (points, games)
    return [
        Batch(
            members=np.array(members, dtype=np.intp).reshape(-1, bot_count),
            design=np.array(design).reshape(-1, comparisons, bot_count),
            points=np.array(totals[0::2], dtype=float).reshape(-1, comparisons),
            games=np.array(totals[1::2], dtype=float).reshape(-1, comparisons),
        )
        for (comparisons, bot_count), (members, design, totals) in shapes.items()
    ]
