"""The fit and the records of a league's current versions."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from arena.rating.fit import Fit, fit
from webui.leagues.models import League
from webui.leagues.standings.result_columns import Pairs, Results

EXACT_UP_TO = 300
"""Entries. Beyond this the exact intervals cost too much, and they are sampled."""
FEW_MATCHES = 5

Method = League.RatingMethod


@dataclass
class Record:
    matches: int
    games: int
    score: float
    versus: dict[int, list[float]] = field(default_factory=dict)
    """The points and the games against each current version."""


class Ratings:
    def __init__(self, results: Results, current: Sequence[int], method: str = "") -> None:
        self.method = method or (Method.EXACT if len(current) <= EXACT_UP_TO else Method.SAMPLED)
        self.newest_match = int(results.seats["match"].max(initial=0))
        versions, pairs = sorted(current), results.pairs()
        self.records = _records(results, pairs, versions)
        self.fit: Fit
        if self.method == Method.EXACT:
            self.fit = fit((result.block() for result in results), versions)
        else:
            # SciPy takes time and memory that most leagues need not spend.
            from arena.rating.comparisons import Comparisons
            from arena.rating.sampled import sampled_fit

            weighed = pairs.points * pairs.weights, pairs.games * pairs.weights
            comparisons = Comparisons.of_pairs(pairs.versions, pairs.blocks, *weighed, versions)
            del pairs, weighed
            self.fit = sampled_fit(comparisons, versions)
        self.intervals = {version: self.fit.rating(version) for version in current}


def _records(results: Results, pairs: Pairs, versions: Sequence[int]) -> dict[int, Record]:
    played = results.seats[np.isin(results.seats["version"], versions)]
    played = played[played["games"] > 0]
    places, size = np.searchsorted(versions, played["version"]), len(versions)
    matches, games = (np.bincount(places, each, size) for each in (None, played["games"]))
    # A reference may fill several seats of one table.
    is_current = np.isin(pairs.versions, versions) & (pairs.versions != pairs.versions[:, ::-1])
    rows, sides = np.nonzero(is_current)
    own, others = pairs.versions[rows, sides], pairs.versions[rows, 1 - sides]
    meetings = pairs.games[rows]
    points = np.where(sides, meetings - pairs.points[rows], pairs.points[rows])
    won, met = (np.bincount(np.searchsorted(versions, own), x, size) for x in (points, meetings))
    figures = matches.tolist(), games.astype(int).tolist(), (won / met.clip(1)).tolist()
    records = dict(zip(versions, map(Record, *figures), strict=True))
    between = (
        each[is_current[rows, 1 - sides]].tolist() for each in (own, others, points, meetings)
    )
    for version, other, its_points, its_games in zip(*between, strict=True):
        totals = records[version].versus.setdefault(other, [0, 0])
        totals[0] += its_points
        totals[1] += its_games
    return records
