"""Ratings from all results at once, so that their order of arrival cannot matter.

docs/ratings.md gives the formulas.
"""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.rating.blocks import Block
from arena.rating.likelihood import Array, Batch, batches_of

ELO = 400 / math.log(10)
"""Elo points in one unit of strength."""
MEAN_RATING = 1500
PRIOR_SD = 600
Z_95 = 1.96


class Rating(NamedTuple):
    rating: float
    low: float
    high: float


@dataclass(frozen=True)
class Fit:
    index: dict[Hashable, int]
    """Each bot's position in the arrays."""
    strengths: Array
    covariance: Array
    """As the model has it."""
    robust_covariance: Array
    """As the scatter between matches has it."""
    dispersion: float
    groups: NDArray[np.intp]
    """Bots that have met, directly or through others, have the same number."""

    def rating(self, bot: Hashable) -> Rating:
        """With its 95% interval, about the mean of the bot's group."""
        position = self.index[bot]
        contrast = np.zeros(len(self.index))
        contrast[position] = 1
        group = self.groups == self.groups[position]
        if group.sum() > 1:
            contrast -= group / group.sum()
        rating = MEAN_RATING + ELO * float(contrast @ self.strengths)
        margin = Z_95 * ELO * self._standard_error(contrast)
        return Rating(rating, rating - margin, rating + margin)

    def chance_stronger(self, bot: Hashable, other: Hashable) -> float:
        contrast = np.zeros(len(self.index))
        contrast[[self.index[bot], self.index[other]]] = 1, -1
        return NormalDist().cdf(contrast @ self.strengths / self._standard_error(contrast))

    def group(self, bot: Hashable) -> int:
        return int(self.groups[self.index[bot]])

    def _standard_error(self, contrast: Array) -> float:
        """The larger of the two: each is too small in some leagues."""
        both = (self.covariance, self.robust_covariance)
        return math.sqrt(max(contrast @ covariance @ contrast for covariance in both))


def fit(blocks: Iterable[Block], bots: Iterable[Hashable] = (), prior_sd: float = PRIOR_SD) -> Fit:
    """Rate everybody in `blocks`, and `bots` even if they have not played."""
    index = {bot: position for position, bot in enumerate(dict.fromkeys(bots))}
    batches = batches_of(blocks, index)
    plain = _Posterior(batches, len(index), (ELO / prior_sd) ** 2, dispersion=1)
    strengths = plain.mode(np.zeros(len(index)))
    posterior = _Posterior(batches, len(index), plain.prior, plain.observed_dispersion(strengths))
    strengths = posterior.mode(strengths)
    covariance = np.linalg.inv(posterior.information(strengths))
    return Fit(
        index=index,
        strengths=strengths,
        covariance=covariance,
        robust_covariance=posterior.robust_covariance(strengths, covariance),
        dispersion=posterior.dispersion,
        groups=_groups(batches, len(index)),
    )


@dataclass(frozen=True)
class _Posterior:
    batches: Sequence[Batch]
    size: int
    prior: float
    """The precision of each strength, before any game."""
    dispersion: float

    def mode(self, strengths: Array) -> Array:
        """Newton's method, with steps halved until they climb."""
        for _ in range(100):
            step = np.linalg.solve(self.information(strengths), self._gradient(strengths))
            height = self._log_density(strengths)
            while np.abs(step).max(initial=0) > 1e-9:
                if self._log_density(strengths + step) > height:
                    break
                step /= 2
            else:
                break
            strengths = strengths + step
        return strengths

    def information(self, strengths: Array) -> Array:
        total = np.eye(self.size) * self.prior
        for batch in self.batches:
            batch.add_to(total, batch.information(strengths) / self.dispersion)
        return total

    def observed_dispersion(self, strengths: Array) -> float:
        """How much more the matches scatter than independent comparisons would."""
        covariance = np.linalg.inv(self.information(strengths))
        observed = expected = at_even_odds = 0.0
        for batch in self.batches:
            own = batch.information(strengths)
            observed += float((batch.gradients(strengths) ** 2).sum())
            expected += _traces(own - own @ batch.pick(covariance) @ own)
            at_even_odds += _traces(batch.information(np.zeros(self.size)))
        if not at_even_odds:
            return 1.0
        # Three ordinary blocks keep a young league's estimate near 1.
        ballast = 3 * at_even_odds / sum(len(batch.members) for batch in self.batches)
        return (observed + ballast) / (expected + ballast)

    def robust_covariance(self, strengths: Array, covariance: Array) -> Array:
        """From how far the fit would move without each block, which Woodbury's identity gives."""
        scatter = np.eye(self.size) * self.prior
        for batch in self.batches:
            leverage = batch.information(strengths) / self.dispersion @ batch.pick(covariance)
            gradients = batch.gradients(strengths)[..., None] / self.dispersion
            pulls = np.linalg.solve(np.eye(leverage.shape[-1]) - leverage, gradients)
            batch.add_to(scatter, pulls @ pulls.transpose(0, 2, 1))
        return covariance @ scatter @ covariance

    def _gradient(self, strengths: Array) -> Array:
        total = -self.prior * strengths
        for batch in self.batches:
            batch.add_to(total, batch.gradients(strengths) / self.dispersion)
        return total

    def _log_density(self, strengths: Array) -> float:
        likelihood = sum(batch.log_likelihood(strengths) for batch in self.batches)
        return likelihood / self.dispersion - self.prior * float(strengths @ strengths) / 2


def _traces(matrices: Array) -> float:
    return float(np.trace(matrices, axis1=1, axis2=2).sum())


def _groups(batches: Sequence[Batch], size: int) -> NDArray[np.intp]:
    """Each bot takes the lowest number at any of its tables, until nothing changes."""
    groups = np.arange(size)
    while True:
        before = groups.copy()
        for batch in batches:
            np.minimum.at(groups, batch.members, groups[batch.members].min(axis=1, keepdims=True))
        if (groups == before).all():
            return groups
