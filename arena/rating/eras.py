"""A ladder's past, cut into eras, so that no matrix has to span every version there has been.

A version meets only those of its own day. So Gaussian elimination can drop each after its last
era, and gives exactly what the whole matrix would, at a cost that grows in step with the past.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from arena.rating.blocks import Block
from arena.rating.likelihood import Array, Batch, Mask, batches_of

FEWEST_NEWCOMERS = 64
"""In an era. With fewer, Python's loops would cost more than the smaller matrices save."""


@dataclass(frozen=True)
class Era:
    batches: Sequence[Batch]
    bots: NDArray[np.intp]
    """In order, all that have played by its end and have not left before it."""
    came_before: Mask
    stays: Mask

    def matrix(self, parts: Iterable[Array]) -> Array:
        """The sum over `bots` of each block's own matrix. `parts` has those of each batch."""
        total = np.zeros((len(self.bots), len(self.bots)))
        for batch, part in zip(self.batches, parts, strict=True):
            np.add.at(total, self._cells(batch), part)
        return total

    def pick(self, matrix: Array, batch: Batch) -> Array:
        """For each block, the rows and columns of its own bots."""
        return matrix[self._cells(batch)]

    def _cells(self, batch: Batch) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        places = np.searchsorted(self.bots, batch.members)
        return places[:, :, None], places[:, None, :]


def eras_of(blocks: Iterable[Block], index: dict[Hashable, int]) -> list[Era]:
    """The bots in `index` stay until the end. Others are added to it, and leave when they can."""
    lasting, unread = len(index), iter(blocks)
    newcomers = max(FEWEST_NEWCOMERS, lasting // 2)
    spans: list[list[Batch]] = []
    while batches := batches_of(_until_grown(unread, index, len(index) + newcomers), index):
        spans.append(batches)
    spans = spans or [[]]
    first, last = np.full(len(index), len(spans) - 1), np.zeros(len(index), dtype=int)
    for number, batches in enumerate(spans):
        for batch in batches:
            first[batch.members] = first[batch.members].clip(max=number)
            last[batch.members] = number
    last[:lasting] = len(spans) - 1
    eras = []
    for number, batches in enumerate(spans):
        bots = np.flatnonzero((first <= number) & (number <= last))
        eras.append(Era(batches, bots, first[bots] < number, last[bots] > number))
    return eras


def _until_grown(blocks: Iterator[Block], index: dict[Hashable, int], size: int) -> Iterator[Block]:
    for block in blocks:
        yield block
        if len(index) >= size:
            return


class Inverse:
    """That of a symmetric matrix: a `diagonal` over all bots, plus one of `parts` for each era."""

    def __init__(self, diagonal: Array, eras: Sequence[Era], parts: Iterable[Array]) -> None:
        self._steps: list[tuple[Era, Array, Array]] = []
        carried: Array = np.zeros((0, 0))
        for era, part in zip(eras, parts, strict=True):
            stays, leaves = era.stays, ~era.stays
            part[np.ix_(era.came_before, era.came_before)] += carried
            own = part[np.ix_(leaves, leaves)] + np.diag(diagonal[era.bots[leaves]])
            between = part[np.ix_(leaves, stays)]
            link = np.linalg.solve(own, between) if between.size else between
            carried = part[np.ix_(stays, stays)] - between.T @ link
            self._steps.append((era, own, link))

    def __matmul__(self, columns: Array) -> Array:
        result = columns.copy()
        for era, _, link in self._steps:
            result[era.bots[era.stays]] -= link.T @ result[era.bots[~era.stays]]
        for era, own, link in reversed(self._steps):
            staying, leaving = era.bots[era.stays], era.bots[~era.stays]
            result[leaving] = np.linalg.solve(own, result[leaving]) - link @ result[staying]
        return result

    def by_era(self) -> Iterator[tuple[Era, Array]]:
        """Its rows and columns for the bots of each era, from the last era back."""
        later = np.zeros((0, 0))
        for era, own, link in reversed(self._steps):
            stays, leaves = era.stays, ~era.stays
            between = -link @ later
            part = np.empty((len(era.bots), len(era.bots)))
            part[np.ix_(leaves, leaves)] = np.linalg.inv(own) - between @ link.T
            part[np.ix_(leaves, stays)], part[np.ix_(stays, leaves)] = between, between.T
            part[np.ix_(stays, stays)] = later
            yield era, part
            later = part[np.ix_(era.came_before, era.came_before)]
