"""Ratings from all results at once, so that their order of arrival cannot matter."""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.errors import InputError
from arena.rating.blocks import Block
from arena.rating.eras import Era, eras_of
from arena.rating.likelihood import Array, Numbers
from arena.rating.posterior import Posterior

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
class Fit(ABC):
    index: dict[Hashable, int]
    """Each rated bot's position in the arrays."""
    strengths: Array
    """Each about the mean of its group."""
    dispersion: float
    groups: Numbers
    """Bots that have met, directly or through others, have the same number."""
    pairing_covariance: Array
    """As if no game had told less than `LEAST_INFORMATION`; of a large field, only its diagonal.

    No number of games narrows the interval of a bot that always loses, so a ladder that went by
    the true covariance would play little else.
    """

    @property
    @abstractmethod
    def variances(self) -> Array:
        """There are two estimates, each too small in some leagues. This is the larger."""

    @abstractmethod
    def gap_variance(self, one: int, other: int) -> float:
        """The same for the difference of the strengths at two positions."""

    def rating(self, bot: Hashable) -> Rating:
        """With its 95% interval."""
        own = self.index[bot]
        rating = MEAN_RATING + ELO * float(self.strengths[own])
        margin = Z_95 * ELO * math.sqrt(self.variances[own])
        return Rating(rating, rating - margin, rating + margin)

    def chance_stronger(self, bot: Hashable, other: Hashable) -> float:
        """For two bots of one group."""
        if bot == other:
            return 0.5
        own, its = self.index[bot], self.index[other]
        gap = self.strengths[own] - self.strengths[its]
        return NormalDist().cdf(gap / math.sqrt(self.gap_variance(own, its)))

    def group(self, bot: Hashable) -> int:
        return int(self.groups[self.index[bot]])


@dataclass(frozen=True)
class ExactFit(Fit):
    covariances: tuple[Array, Array]

    @cached_property
    def variances(self) -> Array:
        largest: Array = np.max([each.diagonal() for each in self.covariances], axis=0)
        return largest

    def gap_variance(self, one: int, other: int) -> float:
        contrast, pair = np.array([1, -1]), np.ix_([one, other], [one, other])
        return float(max(contrast @ each[pair] @ contrast for each in self.covariances))


def fit(blocks: Iterable[Block], bots: Iterable[Hashable], prior_sd: float = PRIOR_SD) -> ExactFit:
    """Rate `bots`, even if they have not played. Others in `blocks` count as much, but cost less.

    An infinite `prior_sd` gives the plain maximum-likelihood fit, or `InputError` if there is none.
    """
    rated = {bot: position for position, bot in enumerate(dict.fromkeys(bots))}
    eras = eras_of(blocks, everybody := dict(rated))
    groups = _groups(eras, len(everybody))
    centring = _centring(groups, len(rated))
    posterior = Posterior(eras, _prior(prior_sd, groups))
    strengths = posterior.mode(np.zeros(len(everybody)))
    if math.isinf(prior_sd):
        _check_bounded(list(rated), centring.T @ (posterior.covariance(strengths) @ centring))
    posterior = replace(posterior, dispersion=posterior.observed_dispersion(strengths))
    strengths = posterior.mode(strengths)
    _, in_last_era = next(posterior.covariance(strengths, LEAST_INFORMATION).by_era())
    return ExactFit(
        index=rated,
        strengths=strengths @ centring,
        covariances=posterior.covariances(strengths, centring),
        pairing_covariance=in_last_era[: len(rated), : len(rated)],
        dispersion=posterior.dispersion,
        groups=groups[: len(rated)],
    )


def _prior(prior_sd: float, groups: NDArray[np.intp]) -> Array:
    if math.isinf(prior_sd):
        # Games tell only of differences, so pinning the first bot of each group moves no rating.
        pinned: Array = (groups == np.arange(len(groups))) + _TRACE_OF_PRECISION
        return pinned
    return np.full(len(groups), (ELO / prior_sd) ** 2)


def _check_bounded(bots: Sequence[Hashable], covariance: Array) -> None:
    variances = covariance.diagonal()
    if variances.max(initial=0) > _VARIANCE_LIMIT:
        bot = bots[int(variances.argmax())]
        raise InputError(
            f"without a prior nothing bounds the rating of {bot}, because some bots never lost to"
            " the rest, never beat them, or never changed partners: keep the prior"
        )


def _centring(groups: NDArray[np.intp], rated: int) -> Array:
    """A column for each rated bot: its strength less its group's mean, unless it is alone."""
    together = np.equal.outer(groups, groups[:rated])
    sizes = together.sum(axis=0)
    centring: Array = np.eye(len(groups), rated) - together * (sizes > 1) / sizes
    return centring


def _groups(eras: Sequence[Era], size: int) -> NDArray[np.intp]:
    """The groups at each table take the lowest of their numbers, until nothing changes."""
    groups = np.arange(size)
    while True:
        before = groups.copy()
        for batch in (batch for era in eras for batch in era.batches):
            seated = groups[batch.members]
            np.minimum.at(groups, seated, seated.min(axis=1, keepdims=True))
        groups = groups[groups]
        if (groups == before).all():
            return groups
