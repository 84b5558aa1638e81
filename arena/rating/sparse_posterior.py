"""The posterior of a large field. No matrix is inverted, so the variances come from draws."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array

from arena.rating.comparisons import Comparisons, scaled
from arena.rating.likelihood import Array, Numbers, logistic

DRAWS = 32
SURPRISES = 100_000
"""Made up for the dispersion. It is a sum over all the matches, so a long past needs few draws."""
_DRAWS_AT_ONCE = 8
_MOST_STEPS = 1000


class Spread(NamedTuple):
    """A covariance: each bot's `own` variance, and draws of what it has from its opponents'."""

    own: Array
    shared: Array

    def variances(self) -> Array:
        total: Array = self.own + (self.shared**2).mean(axis=1)
        return total

    def of_gap(self, one: int, other: int) -> float:
        apart = self.shared[one] - self.shared[other]
        return float(self.own[one] + self.own[other] + apart @ apart / DRAWS)


@dataclass(frozen=True)
class SparsePosterior:
    """The formulas are those of `Posterior`."""

    comparisons: Comparisons
    groups: Numbers
    prior: float
    dispersion: float = 1.0

    def mode(self, strengths: Array, tolerance: float) -> Array:
        """Newton's method, with steps halved until they climb."""
        design, height = self.comparisons.design, self._log_density(strengths)
        for _ in range(100):
            surprise, information = self._terms(strengths)
            gradient = design.T @ surprise - self.prior * strengths
            precision = self._precision(information)
            step = self.centred(_solved(precision, gradient[:, None], 1e-3)[:, 0])
            if np.abs(step).max(initial=0) < tolerance:
                return strengths + step
            floor = height - 1e-10 * (1 + abs(height))
            while (height := self._log_density(strengths + step)) < floor:
                step /= 2
            strengths = strengths + step
        return strengths

    def observed_dispersion(self, strengths: Array) -> float:
        """The scatter that is expected is that of made-up surprises, once they have been fitted."""
        each, (surprise, information) = self.comparisons, self._terms(strengths)
        if not (at_even_odds := each.games @ self._squared.sum(axis=1) / 4):
            return 1.0
        sign, draws = _signs("dispersion"), min(DRAWS, 1 + SURPRISES // len(surprise))
        made_up = sign(len(surprise), draws) * np.sqrt(information)[:, None]
        pull = each.design.T @ made_up + self.prior**0.5 * sign(len(strengths), draws)
        moved = _solved(self._precision(information), pull, 1e-4)
        left = made_up - information[:, None] * (each.design @ moved)
        observed, *expected = ((each.by_block(x).data ** 2).sum() for x in (surprise, *left.T))
        ballast = 3 * at_even_odds / each.summing.shape[0]
        return float((observed + ballast) / (np.mean(expected) + ballast))

    def spreads(self, strengths: Array) -> tuple[Spread, Spread]:
        """About each group's mean: as the model has it, and as the matches' scatter does."""
        each, (surprise, information) = self.comparisons, self._terms(strengths)
        precision = self._precision(information)
        # How far each block's bots would move without it, if their other opponents stood still.
        rest = each.summing @ scaled(self._squared, information)
        rest.data = 1 / (precision.diagonal()[rest.indices] - rest.data)
        moves = each.summing.T.tocsr() @ each.by_block(surprise).multiply(rest)
        pulls = each.by_block(surprise + information * each.design.multiply(moves).sum(axis=1))
        del rest, moves
        by_the_model = self._spread(precision, scaled(each.design, np.sqrt(information)))
        return by_the_model, self._spread(precision, pulls)

    def own_variances(self, strengths: Array, least_information: float) -> Array:
        """As if the opponents' strengths were known, and no game had told less than so much."""
        _, information = self._terms(strengths)
        least = self.comparisons.games * least_information / self.dispersion
        variances: Array = 1 / (self._squared.T @ np.maximum(information, least) + self.prior)
        return variances

    def centred(self, figures: Array) -> Array:
        centred: Array = figures - self._means(figures)
        return centred

    def _spread(self, precision: csr_array, sources: csr_array) -> Spread:
        """Of the fit, if each row of `sources` pulled it one way or the other at random."""
        size, sign, light = len(self.groups), _signs("spread"), sources.astype(np.float32).T
        parts = [
            light @ sign(sources.shape[0], _DRAWS_AT_ONCE) for _ in range(DRAWS // _DRAWS_AT_ONCE)
        ]
        pulls = np.hstack(parts) + np.float32(self.prior**0.5) * sign(size, DRAWS)
        # What moves a whole group alike is no part of a rating.
        whole, diagonal = self._means(pulls), precision.diagonal()
        moved = _solved(precision.astype(np.float32), (pulls - whole).astype(np.float32), 1e-3)
        own = (sources.power(2).sum(axis=0) + self.prior) / diagonal**2
        shared = self.centred(moved) - pulls / diagonal[:, None]
        # Its own pull is in its group's mean too. A bot that is alone keeps the prior's variance.
        sizes = self._sizes[self.groups]
        return Spread(own * np.where(sizes > 1, 1 - 2 / sizes, 1), shared * (sizes > 1)[:, None])

    def _terms(self, strengths: Array) -> tuple[Array, Array]:
        """For each comparison, how far it beat the odds, and how much it tells."""
        each = self.comparisons
        chance = logistic(each.design @ strengths)
        expected = each.games * chance / self.dispersion
        return each.points / self.dispersion - expected, expected * (1 - chance)

    def _precision(self, information: Array) -> csr_array:
        prior = diags_array(np.full(len(self.groups), self.prior), format="csr")
        precision: csr_array = self._by_bot @ scaled(self.comparisons.design, information) + prior
        return precision

    def _log_density(self, strengths: Array) -> float:
        each = self.comparisons
        gaps = each.design @ strengths
        likelihood = each.points @ gaps - each.games @ np.logaddexp(0, gaps)
        return float(likelihood / self.dispersion - self.prior * strengths @ strengths / 2)

    def _means(self, figures: Array) -> Array:
        means: Array = (self._averaging @ figures)[self.groups]
        return means

    @cached_property
    def _averaging(self) -> csr_array:
        cells = self.groups, np.arange(len(self.groups))
        shape = len(self._sizes), len(self.groups)
        return csr_array((1 / self._sizes[self.groups], cells), shape=shape)

    @cached_property
    def _sizes(self) -> Numbers:
        return np.bincount(self.groups)

    @cached_property
    def _by_bot(self) -> csr_array:
        return self.comparisons.design.T.tocsr()

    @cached_property
    def _squared(self) -> csr_array:
        return self.comparisons.design.power(2)


def _signs(purpose: str) -> Callable[[int, int], Array]:
    """Matrices of 1 and -1. NumPy promises that a generator's raw bits never change."""
    source = np.random.PCG64(list(purpose.encode()))

    def draw(rows: int, columns: int) -> Array:
        words = source.random_raw(rows * columns // 64 + 1).astype("<u8")
        bits = np.unpackbits(words.view(np.uint8))[: rows * columns].reshape(rows, columns)
        signs: Array = 2 * bits.astype(np.float32) - 1
        return signs

    return draw


def _solved(matrix: csr_array, columns: Array, tolerance: float) -> Array:
    """By conjugate gradients. SciPy's take one column at a time, which is several times slower."""

    def dot(one: Array, other: Array) -> Array:
        products: Array = np.einsum("ij,ij->j", one, other) + np.finfo(one.dtype).tiny
        return products

    scale, solution, residual = matrix.diagonal()[:, None], np.zeros_like(columns), columns.copy()
    direction = residual / scale
    first = size = dot(residual, direction)
    for _ in range(_MOST_STEPS):
        if size.sum() <= tolerance**2 * first.sum() or not residual.any():
            break
        image = matrix @ direction
        length = size / dot(direction, image)
        solution += length * direction
        residual -= length * image
        downhill = residual / scale
        size, before = dot(residual, downhill), size
        direction = downhill + size / before * direction
    return solution
