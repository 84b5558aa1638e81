"""What a refit hands to the scheduler, which chooses a ladder's tables and fits nothing."""

from collections import Counter
from collections.abc import Collection, Hashable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from io import BytesIO
from random import Random
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from arena.rating.pairing import shortlist
from webui.leagues.bots.readiness import Readiness
from webui.leagues.models import League
from webui.leagues.standings.counting import Counted
from webui.leagues.standings.ratings import FEW_MATCHES, Ratings

_BY_VERSION = ("versions", "strengths", "groups", "matches", "margins")


@dataclass(frozen=True)
class PairingFit:
    """The arrays of `_BY_VERSION` have an item for each version."""

    versions: NDArray[Any]
    strengths: NDArray[Any]
    pairing_covariance: NDArray[Any]
    """Of a sampled fit, only the diagonal."""
    groups: NDArray[Any]
    dispersion: float
    matches: NDArray[Any]
    margins: NDArray[Any]
    """Half of each rating's interval."""
    newest_match: int
    unfinished: NDArray[Any]
    """The matches that had no result yet, and may be older than the newest."""
    ready_bots: NDArray[Any] | None = None
    """Only in a sampled fit: each version's bot, or 0 if it could not play."""

    @classmethod
    def of(cls, counted: Counted, ratings: Ratings, unfinished: Collection[int]) -> Self:
        fit, versions = ratings.fit, sorted(ratings.intervals)
        intervals = [ratings.intervals[version] for version in versions]
        waiting = np.array(sorted(unfinished), dtype=int)
        return cls(
            np.array(versions, dtype=int),
            fit.strengths,
            fit.pairing_covariance,
            fit.groups,
            fit.dispersion,
            np.array([ratings.records[version].matches for version in versions]),
            np.array([(each.high - each.low) / 2 for each in intervals]),
            ratings.newest_match,
            waiting[~np.isin(waiting, counted.results.seats["match"])],
            _ready_bots(counted) if fit.pairing_covariance.ndim == 1 else None,
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        with np.load(BytesIO(data)) as arrays:
            return cls(**{name: x if x.ndim else x.item() for name, x in arrays.items()})

    def to_bytes(self) -> bytes:
        stored = {each.name: getattr(self, each.name) for each in fields(self)}
        np.savez(file := BytesIO(), **{name: x for name, x in stored.items() if x is not None})
        return file.getvalue()

    @cached_property
    def index(self) -> dict[Hashable, int]:
        return {version: position for position, version in enumerate(self.versions.tolist())}

    def unsettled(self, league: League, pending: NDArray[Any]) -> NDArray[np.bool_]:
        """A bot that wins or loses every game never gets a tight interval, hence the cap."""
        is_tight = (self.matches >= FEW_MATCHES) & (self.margins <= league.precision)
        is_loose: NDArray[np.bool_] = self.matches + pending < league.matches_per_version
        return is_loose & ~is_tight

    def shortlisted(self, league: League, pending: Counter[int], chance: Random) -> Self:
        """Of a large field, a few to choose among. `pending` counts each bot's unrated matches."""
        if self.ready_bots is None:
            return self
        seated = np.array(list(pending.elements()), dtype=int)
        by_bot = np.bincount(seated, minlength=self.ready_bots.max() + 1)
        matches = by_bot[self.ready_bots]
        told = matches * league.games_per_match / 5 / self.dispersion
        variances = 1 / (1 / self.pairing_covariance + told)
        wanting = self.unsettled(league, matches) | self._is_apart
        rows = shortlist(variances, self.ready_bots > 0, wanting, chance)
        few = {name: getattr(self, name)[rows] for name in _BY_VERSION}
        return replace(self, pairing_covariance=np.diag(variances[rows]), **few)

    @cached_property
    def _is_apart(self) -> NDArray[np.bool_]:
        apart: NDArray[np.bool_] = self.groups != np.bincount(self.groups).argmax()
        return apart


def _ready_bots(counted: Counted) -> NDArray[Any]:
    entries = sorted(counted.entries.values(), key=lambda entry: entry.version.pk)
    readiness = Readiness([entry.bot for entry in entries])
    return np.array([0 if readiness.obstacle(entry) else entry.bot_id for entry in entries])
