"""What the results and the prior say of the strengths: see docs/reference/ratings.md."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from arena.rating.eras import Era, Inverse
from arena.rating.likelihood import Array, Batch


@dataclass(frozen=True)
class Posterior:
    eras: Sequence[Era]
    prior: Array
    """The precision of each strength, before any game."""
    dispersion: float = 1.0

    def mode(self, strengths: Array) -> Array:
        """Newton's method, with steps halved until they climb."""
        for _ in range(100):
            step = self.covariance(strengths) @ self._gradient(strengths)
            if np.abs(step).max(initial=0) < 1e-7:
                return strengths + step
            height = self._log_density(strengths)
            # Near the top, a true climb is smaller than the rounding of the height.
            while self._log_density(strengths + step) < height - 1e-10 * (1 + abs(height)):
                step /= 2
            strengths = strengths + step
        return strengths

    def covariance(self, strengths: Array, least_information: float = 0) -> Inverse:
        def information(batch: Batch) -> Array:
            return batch.information(strengths, least_information) / self.dispersion

        parts = (era.matrix(map(information, era.batches)) for era in self.eras)
        return Inverse(self.prior, self.eras, parts)

    def observed_dispersion(self, strengths: Array) -> float:
        """How much more the matches scatter than independent comparisons would."""
        observed = expected = at_even_odds = blocks = 0.0
        for era, covariance in self.covariance(strengths).by_era():
            for batch in era.batches:
                own = batch.information(strengths)
                observed += float((batch.gradients(strengths) ** 2).sum())
                expected += _traces(own - own @ era.pick(covariance, batch) @ own)
                at_even_odds += _traces(batch.information(np.zeros_like(strengths)))
                blocks += len(batch.members)
        if not at_even_odds:
            return 1.0
        # Three ordinary blocks keep a young league's estimate near 1.
        ballast = 3 * at_even_odds / blocks
        return (observed + ballast) / (expected + ballast)

    def covariances(self, strengths: Array, contrasts: Array) -> tuple[Array, Array]:
        """Of the columns of `contrasts`: as the model has it, and as the matches' scatter does."""
        covariance = self.covariance(strengths)
        moved = covariance @ contrasts
        robust = moved.T * self.prior @ moved
        for era, its_covariance in covariance.by_era():
            scatter = era.matrix(self._scatter(strengths, era, its_covariance))
            robust += moved[era.bots].T @ scatter @ moved[era.bots]
        return contrasts.T @ moved, robust

    def _scatter(self, strengths: Array, era: Era, covariance: Array) -> Iterator[Array]:
        """From how far the fit would move without each block, which Woodbury's identity gives."""
        for batch in era.batches:
            leverage = batch.information(strengths) / self.dispersion @ era.pick(covariance, batch)
            gradients = batch.gradients(strengths)[..., None] / self.dispersion
            pulls = np.linalg.solve(np.eye(leverage.shape[-1]) - leverage, gradients)
            yield pulls @ pulls.transpose(0, 2, 1)

    def _gradient(self, strengths: Array) -> Array:
        total = -self.prior * strengths
        for batch in self._batches():
            np.add.at(total, batch.members, batch.gradients(strengths) / self.dispersion)
        return total

    def _log_density(self, strengths: Array) -> float:
        likelihood = sum(batch.log_likelihood(strengths) for batch in self._batches())
        return likelihood / self.dispersion - float(self.prior @ strengths**2) / 2

    def _batches(self) -> Iterator[Batch]:
        return (batch for era in self.eras for batch in era.batches)


def _traces(matrices: Array) -> float:
    return float(np.trace(matrices, axis1=1, axis2=2).sum())
