"""What a refit hands to the scheduler, which chooses a ladder's tables and fits nothing."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from webui.leagues.standings.table import Ratings

_STORED = (
    *("versions", "strengths", "pairing_covariance", "groups", "dispersion"),
    *("matches", "margins", "newest_match", "unfinished"),
)


@dataclass(frozen=True)
class PairingFit:
    """The first four arrays, `matches` and `margins` have an item for each version."""

    versions: NDArray[Any]
    strengths: NDArray[Any]
    pairing_covariance: NDArray[Any]
    groups: NDArray[Any]
    dispersion: float
    matches: NDArray[Any]
    margins: NDArray[Any]
    """Half of each rating's interval."""
    newest_match: int
    unfinished: NDArray[Any]
    """The matches that had no result yet, and may be older than the newest."""

    @classmethod
    def of(cls, ratings: Ratings, unfinished: Collection[int]) -> Self:
        fit, versions = ratings.fit, sorted(ratings.intervals)
        intervals = [ratings.intervals[version] for version in versions]
        return cls(
            np.array(versions, dtype=int),
            fit.strengths,
            fit.pairing_covariance,
            fit.groups,
            fit.dispersion,
            np.array([ratings.records[version].matches for version in versions]),
            np.array([(each.high - each.low) / 2 for each in intervals]),
            ratings.newest_match,
            np.array(sorted(unfinished), dtype=int),
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        with np.load(BytesIO(data)) as arrays:
            return cls(*(each if each.ndim else each.item() for each in map(arrays.get, _STORED)))

    def to_bytes(self) -> bytes:
        np.savez(file := BytesIO(), **{name: getattr(self, name) for name in _STORED})
        return file.getvalue()

    @cached_property
    def index(self) -> dict[Hashable, int]:
        return {version: position for position, version in enumerate(self.versions.tolist())}
