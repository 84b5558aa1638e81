"""Ratings for a field that is too large for `fit`: the same ratings, with sampled intervals."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse.csgraph import connected_components

from arena.rating.comparisons import Comparisons
from arena.rating.fit import ELO, LEAST_INFORMATION, PRIOR_SD, Fit
from arena.rating.likelihood import Array
from arena.rating.sparse_posterior import SparsePosterior, Spread


@dataclass(frozen=True)
class SampledFit(Fit):
    spreads: tuple[Spread, ...]

    @cached_property
    def variances(self) -> Array:
        largest: Array = np.max([each.variances() for each in self.spreads], axis=0)
        return largest

    def gap_variance(self, one: int, other: int) -> float:
        return max(each.of_gap(one, other) for each in self.spreads)


def sampled_fit(comparisons: Comparisons, bots: Iterable[Hashable]) -> SampledFit:
    """`bots` are those to rate, among the comparisons' own."""
    column_of = {bot: column for column, bot in enumerate(comparisons.bots)}
    rated = {bot: position for position, bot in enumerate(dict.fromkeys(bots))}
    columns = np.array([column_of[bot] for bot in rated], dtype=int)
    seats = abs(comparisons.design)
    _, groups = connected_components(seats.T @ seats, directed=False)
    del seats, column_of
    posterior = SparsePosterior(comparisons, groups, (ELO / PRIOR_SD) ** 2)
    strengths = posterior.mode(np.zeros(len(groups)), tolerance=0.03)
    posterior = replace(posterior, dispersion=posterior.observed_dispersion(strengths))
    strengths = posterior.mode(strengths, tolerance=1e-3)
    return SampledFit(
        index=rated,
        strengths=strengths[columns],
        dispersion=posterior.dispersion,
        groups=groups[columns],
        spreads=tuple(
            Spread(own[columns], by[columns]) for own, by in posterior.spreads(strengths)
        ),
        pairing_covariance=posterior.own_variances(strengths, LEAST_INFORMATION)[columns],
    )
