"""Ratings from all results at once, so that their order of arrival cannot matter.

docs/ratings.md gives the formulas.
"""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.errors import InputError
from arena.rating.blocks import Block
from arena.rating.likelihood import Array, Batch, batches_of

ELO = 400 / math.log(10)
"""Elo points in one unit of strength."""
MEAN_RATING = 1500
PRIOR_SD = 600
Z_95 = 1.96
LEAST_INFORMATION = 0.1
"""p(1 − p) at a gap of about 360 Elo."""

# Without a prior, this trace of one keeps the arithmetic finite. A variance that only the trace
# holds down is far beyond the limit, and one that games hold down is far within it.
_TRACE_OF_PRECISION = 1e-8
_VARIANCE_LIMIT = 1e4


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
    pairing_covariance: Array
    """As if no game had told less than `LEAST_INFORMATION`.

    No number of games narrows the interval of a bot that always loses, so a ladder that went by
    the true covariance would play little else.
    """
    dispersion: float
    groups: NDArray[np.intp]
    """Bots that have met, directly or through others, have the same number."""

    def rating(self, bot: Hashable) -> Rating:
        """With its 95% interval, about the mean of the bot's group."""
        rating = MEAN_RATING + ELO * float(self._centred_strengths[self.index[bot]])
        margin = Z_95 * ELO * math.sqrt(self._variances[self.index[bot]])
        return Rating(rating, rating - margin, rating + margin)

    def chance_stronger(self, bot: Hashable, other: Hashable) -> float:
        if bot == other:
            return 0.5
        contrast = np.array([1, -1])
        pair = [self.index[bot], self.index[other]]
        variance = max(contrast @ each[np.ix_(pair, pair)] @ contrast for each in self._covariances)
        return NormalDist().cdf(contrast @ self.strengths[pair] / math.sqrt(variance))

    def group(self, bot: Hashable) -> int:
        return int(self.groups[self.index[bot]])

    @property
    def _covariances(self) -> tuple[Array, Array]:
        """Whichever gives the larger error is used: each is too small in some leagues."""
        return self.covariance, self.robust_covariance

    @cached_property
    def _centring(self) -> Array:
        """Takes its group's mean from each strength. A bot that is alone keeps its own."""
        means = _group_means(self.groups)
        means[means == 1] = 0
        return np.eye(len(means)) - means

    @cached_property
    def _centred_strengths(self) -> Array:
        return self._centring @ self.strengths

    @cached_property
    def _variances(self) -> Array:
        both = [(self._centring @ each * self._centring).sum(axis=1) for each in self._covariances]
        variances: Array = np.maximum(*both)
        return variances


def fit(blocks: Iterable[Block], bots: Iterable[Hashable] = (), prior_sd: float = PRIOR_SD) -> Fit:
    """Rate everybody in `blocks`, and `bots` even if they have not played.

    An infinite `prior_sd` gives the plain maximum-likelihood fit, or `InputError` if there is none.
    """
    index = {bot: position for position, bot in enumerate(dict.fromkeys(bots))}
    batches = batches_of(blocks, index)
    groups = _groups(batches, len(index))
    plain = _Posterior(batches, len(index), _prior(prior_sd, groups), dispersion=1)
    strengths = plain.mode(np.zeros(len(index)))
    if math.isinf(prior_sd):
        _check_bounded(list(index), np.linalg.inv(plain.information(strengths)))
    posterior = _Posterior(batches, len(index), plain.prior, plain.observed_dispersion(strengths))
    strengths = posterior.mode(strengths)
    covariance = np.linalg.inv(posterior.information(strengths))
    return Fit(
        index=index,
        strengths=strengths,
        covariance=covariance,
        robust_covariance=posterior.robust_covariance(strengths, covariance),
        pairing_covariance=np.linalg.inv(posterior.information(strengths, LEAST_INFORMATION)),
        dispersion=posterior.dispersion,
        groups=groups,
    )


def _prior(prior_sd: float, groups: NDArray[np.intp]) -> Array:
    if math.isinf(prior_sd):
        # Games say nothing of a group's mean, so pinning it moves no rating.
        return _group_means(groups) + np.eye(len(groups)) * _TRACE_OF_PRECISION
    return np.eye(len(groups)) * (ELO / prior_sd) ** 2


def _check_bounded(bots: Sequence[Hashable], covariance: Array) -> None:
    variances = covariance.diagonal()
    if variances.max(initial=0) > _VARIANCE_LIMIT:
        bot = bots[int(variances.argmax())]
        raise InputError(
            f"without a prior nothing bounds the rating of {bot}, because some bots never lost to"
            " the rest, never beat them, or never changed partners: keep the prior"
        )


@dataclass(frozen=True)
class _Posterior:
    batches: Sequence[Batch]
    size: int
    prior: Array
    """The precision of the strengths, before any game."""
    dispersion: float

    def mode(self, strengths: Array) -> Array:
        """Newton's method, with steps halved until they climb."""
        for _ in range(100):
            step = np.linalg.solve(self.information(strengths), self._gradient(strengths))
            if np.abs(step).max(initial=0) < 1e-7:
                return strengths + step
            height = self._log_density(strengths)
            # Near the top, a true climb is smaller than the rounding of the height.
            while self._log_density(strengths + step) < height - 1e-10 * (1 + abs(height)):
                step /= 2
            strengths = strengths + step
        return strengths

    def information(self, strengths: Array, least: float = 0) -> Array:
        total = self.prior.copy()
        for batch in self.batches:
            batch.add_to(total, batch.information(strengths, least) / self.dispersion)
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
        scatter = self.prior.copy()
        for batch in self.batches:
            leverage = batch.information(strengths) / self.dispersion @ batch.pick(covariance)
            gradients = batch.gradients(strengths)[..., None] / self.dispersion
            pulls = np.linalg.solve(np.eye(leverage.shape[-1]) - leverage, gradients)
            batch.add_to(scatter, pulls @ pulls.transpose(0, 2, 1))
        return covariance @ scatter @ covariance

    def _gradient(self, strengths: Array) -> Array:
        total = -self.prior @ strengths
        for batch in self.batches:
            batch.add_to(total, batch.gradients(strengths) / self.dispersion)
        return total

    def _log_density(self, strengths: Array) -> float:
        likelihood = sum(batch.log_likelihood(strengths) for batch in self.batches)
        return likelihood / self.dispersion - float(strengths @ self.prior @ strengths) / 2


def _traces(matrices: Array) -> float:
    return float(np.trace(matrices, axis1=1, axis2=2).sum())


def _group_means(groups: NDArray[np.intp]) -> Array:
    together = np.equal.outer(groups, groups)
    means: Array = together / together.sum(axis=1, keepdims=True)
    return means


def _groups(batches: Sequence[Batch], size: int) -> NDArray[np.intp]:
    """Each bot takes the lowest number at any of its tables, until nothing changes."""
    groups = np.arange(size)
    while True:
        before = groups.copy()
        for batch in batches:
            np.minimum.at(groups, batch.members, groups[batch.members].min(axis=1, keepdims=True))
        if (groups == before).all():
            return groups
