"""Is a new version stronger? A generalised sequential probability ratio test.

Each block of games gives one score from 0 to 1, on a scale of equal steps.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from arena.rating.fit import ELO, Z_95
from arena.rating.likelihood import Array

DEFAULT_MARGIN = 20
BOUND = math.log(0.95 / 0.05)
"""The ratio at which to stop, for errors of 5% each way."""
_EMPTY_CELL = 0.001
_HALVINGS = 45


class Verdict(StrEnum):
    BETTER = "better"
    NOT_BETTER = "not better"
    INCONCLUSIVE = "inconclusive"


class Estimate(NamedTuple):
    """A difference in Elo, and its 95% interval."""

    elo: float
    low: float
    high: float


@dataclass(frozen=True)
class SequentialTest:
    """Weighs a gain of `margin` Elo against no gain."""

    counts: tuple[int, ...]
    """How many blocks had each score, from the worst to the best."""
    margin: float = DEFAULT_MARGIN

    @classmethod
    def start(cls, steps: int, margin: float = DEFAULT_MARGIN) -> Self:
        """For scores that are multiples of 1/`steps`."""
        return cls((0,) * (steps + 1), margin)

    @property
    def blocks(self) -> int:
        return sum(self.counts)

    @property
    def llr(self) -> float:
        return float(log_likelihood_ratio(self.counts, 0, self.margin))

    @property
    def verdict(self) -> Verdict:
        if abs(llr := self.llr) < BOUND:
            return Verdict.INCONCLUSIVE
        return Verdict.BETTER if llr > 0 else Verdict.NOT_BETTER

    def after(self, scores: Sequence[float]) -> Self:
        """With `scores` counted in order, as far as the first that brings a verdict."""
        cells = [round(score * (len(self.counts) - 1)) for score in scores]
        added = np.zeros((len(cells) + 1, len(self.counts)), dtype=int)
        added[np.arange(1, len(cells) + 1), cells] = 1
        running = added.cumsum(axis=0) + self.counts
        decisive = np.flatnonzero(abs(log_likelihood_ratio(running, 0, self.margin)) >= BOUND)
        return replace(self, counts=tuple(running[decisive[0] if decisive.size else -1].tolist()))

    @property
    def estimate(self) -> Estimate:
        counts = np.array(self.counts, dtype=float)
        # Half a block lost and half a block won keep a clean sweep finite.
        counts[[0, -1]] += 0.5
        scores = np.linspace(0, 1, len(counts))
        mean = float(np.average(scores, weights=counts))
        error = math.sqrt(np.average((scores - mean) ** 2, weights=counts) / counts.sum())
        elo, reach = ELO * math.log(mean / (1 - mean)), Z_95 * ELO * error / (mean * (1 - mean))
        return Estimate(elo, elo - reach, elo + reach)


def expected_score(elo: float) -> float:
    return 1 / (1 + math.exp(-elo / ELO))


def log_likelihood_ratio(counts: ArrayLike, elo0: float, elo1: float) -> Array:
    """Of a gain of `elo1` to one of `elo0`. The last axis of `counts` runs over the scores."""
    filled = np.maximum(counts, _EMPTY_CELL)
    return _best_fit(filled, expected_score(elo1)) - _best_fit(filled, expected_score(elo0))


def _best_fit(counts: Array, mean: float) -> Array:
    """The log likelihood of the likeliest distribution that has `mean`, less a constant."""
    gaps = np.linspace(0, 1, counts.shape[-1]) - mean
    # Between these every probability is positive, and the slope falls from +inf to -inf.
    low = np.full((*counts.shape[:-1], 1), -1 / (1 - mean))
    high = np.full_like(low, 1 / mean)
    for _ in range(_HALVINGS):
        multiplier = (low + high) / 2
        is_short = (counts * gaps / (1 + multiplier * gaps)).sum(axis=-1, keepdims=True) > 0
        low, high = np.where(is_short, multiplier, low), np.where(is_short, high, multiplier)
    fit: Array = -(counts * np.log1p(multiplier * gaps)).sum(axis=-1)
    return fit
