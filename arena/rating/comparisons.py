"""All of a league's comparisons as one sparse matrix, in an order that their contents decide."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from arena.rating.blocks import Block
from arena.rating.likelihood import Array, Numbers

_WHOLE = 720_720
"""Every weight is a whole number of these parts, at tables of up to 16."""


@dataclass(frozen=True)
class Comparisons:
    bots: Sequence[Hashable]
    """Sorted, one for each column."""
    design: csr_array
    """A row for each comparison, which gives the first side's strength less the second's."""
    blocks: Numbers
    points: Array
    games: Array

    @classmethod
    def of_blocks(cls, blocks: Iterable[Block], rated: Iterable[Any]) -> Self:
        numbered = [(number, each) for number, block in enumerate(blocks) for each in block]
        cells: list[tuple[int, Any, float]] = [
            (row, bot, sign / len(side))
            for row, (_, each) in enumerate(numbered)
            for side, sign in ((each.first, 1), (each.second, -1))
            for bot in side
        ]
        bots = sorted({*rated, *(bot for _, bot, _ in cells)})
        index = {bot: column for column, bot in enumerate(bots)}
        rows, columns = [row for row, _, _ in cells], [index[bot] for _, bot, _ in cells]
        shares = np.array([share for _, _, share in cells], dtype=float)
        return cls(
            bots,
            csr_array((shares, (rows, columns)), shape=(len(numbered), len(bots))),
            np.array([number for number, _ in numbered], dtype=int),
            np.array([each.points for _, each in numbered], dtype=float),
            np.array([each.games for _, each in numbered], dtype=float),
        )._in_order()

    @classmethod
    def of_pairs(
        cls, pairs: Numbers, blocks: Numbers, points: Array, games: Array, rated: Sequence[int]
    ) -> Self:
        """`pairs` has a row for each comparison, with the ids of its two bots."""
        is_known = np.zeros(max([pairs.max(initial=0), *rated]) + 1, dtype=bool)
        is_known[pairs] = is_known[list(rated)] = True
        columns = (np.cumsum(is_known, dtype=np.int32) - 1)[pairs].ravel()
        starts = np.arange(0, pairs.size + 1, 2, dtype=np.int32)
        cells = np.tile([1.0, -1.0], len(pairs)), columns, starts
        design = csr_array(cells, shape=(len(pairs), is_known.sum()))
        return cls(np.flatnonzero(is_known).tolist(), design, blocks, points, games)._in_order()

    def _in_order(self) -> Self:
        """So that each gets the same random draws, whenever and however it was reported."""
        design = self.design
        design.sum_duplicates()
        names = (np.random.PCG64(0).random_raw(len(self.bots)) >> 34).astype(np.int64)
        sides = (design * _WHOLE).rint().astype(np.int64) @ names
        points = np.where(sides < 0, self.games - self.points, self.points)
        keys = np.abs(sides).astype(np.uint64)
        for figures in (points, self.games):
            keys = _scrambled(keys + np.rint(figures * _WHOLE).astype(np.uint64))
        block_keys = np.zeros(self.blocks.max(initial=0) + 1, dtype=np.uint64)
        np.add.at(block_keys, self.blocks, keys)
        # Blocks of the same bot come together, which makes every later product quicker.
        newest = np.zeros_like(block_keys)
        np.maximum.at(newest, self.blocks, design.indices[design.indptr[1:] - 1].astype(np.uint64))
        block_keys = newest << 40 | block_keys >> 24
        places = np.empty(len(block_keys), dtype=np.uint64)
        places[np.argsort(block_keys)] = np.arange(len(block_keys))
        order = np.argsort(places[self.blocks] << 32 | keys >> 32)
        turned = scaled(design, np.where(sides < 0, -1.0, 1.0))
        blocks = places[self.blocks[order]].astype(np.int32)
        return type(self)(self.bots, turned[order], blocks, points[order], self.games[order])

    def by_block(self, weights: Array) -> csr_array:
        """For each block, the weighted sum of its rows."""
        sums: csr_array = self.summing @ scaled(self.design, weights)
        return sums

    @cached_property
    def summing(self) -> csr_array:
        """A row for each block, which picks its comparisons."""
        count = len(self.blocks)
        starts = np.append(np.flatnonzero(np.diff(self.blocks, prepend=-1)), count)
        cells = np.ones(count), np.arange(count, dtype=np.int32), starts.astype(np.int32)
        return csr_array(cells, shape=(len(starts) - 1, count))


def scaled(matrix: csr_array, weights: Array) -> csr_array:
    """Each row times its weight."""
    cells = matrix.data * np.repeat(weights, np.diff(matrix.indptr))
    return csr_array((cells, matrix.indices, matrix.indptr), shape=matrix.shape)


def _scrambled(keys: NDArray[np.uint64]) -> NDArray[np.uint64]:
    mixed: NDArray[np.uint64] = (keys ^ keys >> 31) * np.uint64(0x9E3779B97F4A7C15)
    mixed ^= mixed >> 29
    return mixed
