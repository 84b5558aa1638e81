"""How often do sampled intervals hold the truth, when a large ladder chooses its own tables?

python -m benchmarks.ratings_at_scale
"""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import cast

import numpy as np
import typer

import benchmarks.rig.database  # noqa: F401 - it sets Django up
from arena.cli.output import print_table
from arena.rating.comparisons import Comparisons
from arena.rating.fit import ELO, Z_95
from arena.rating.likelihood import logistic
from arena.rating.pairing import Matchmaker
from arena.rating.sampled import sampled_fit
from webui.leagues.models import League
from webui.leagues.schedule.ladders import TABLES_AT_ONCE
from webui.leagues.standings.ladder_fit import PairingFit

SIZES, STAGES, SPREAD, GAMES = (1000, 10_000), (5, 10, 20), 200, 32
LEAGUE = League(games_per_match=GAMES, precision=1, matches_per_version=1000)


def main() -> None:
    rows = [row for size in SIZES for row in _ladder(size)]
    print_table(["Bots", "Matches a bot", "Covered", "Half-width (Elo)"], rows)


def _ladder(size: int) -> Iterator[list[object]]:
    """It is refitted whenever the bots have played one more match each."""
    chance, draw, bots = Random(size), np.random.default_rng(size), np.arange(1, size + 1)
    truth = draw.normal(0, SPREAD / ELO, size)
    pairs, wins = np.zeros((0, 2), dtype=int), np.zeros(0)
    for stage in range(max(STAGES) + 1):
        figures = np.arange(len(pairs)), wins, np.full(len(pairs), float(GAMES))
        fit = sampled_fit(Comparisons.of_pairs(pairs, *figures, bots.tolist()), bots.tolist())
        margins = Z_95 * np.sqrt(fit.variances)
        if stage in STAGES:
            means = np.bincount(fit.groups, truth) / np.bincount(fit.groups)
            covered = abs(fit.strengths - truth + means[fit.groups]) <= margins
            yield [size, stage, f"{covered.mean():.1%}", round(ELO * margins.mean())]
        matches = np.bincount(pairs.ravel(), minlength=size + 1)[1:]
        known = fit.strengths, fit.pairing_covariance, fit.groups, fit.dispersion
        stored = PairingFit(bots, *known, matches, ELO * margins, 0, bots[:0], bots)
        new = np.array(list(_tables(stored, size // 2, chance)))
        odds = logistic(-np.diff(truth[new - 1]).ravel())
        pairs, wins = np.vstack([pairs, new]), np.append(wins, draw.binomial(GAMES, odds))


def _tables(fit: PairingFit, count: int, chance: Random) -> Iterator[list[int]]:
    """As `advance_ladder` chooses them."""
    pending: Counter[int] = Counter()
    for _ in range(count // TABLES_AT_ONCE):
        few = fit.shortlisted(LEAGUE, pending, chance)
        free = set(few.index)
        matchmaker = Matchmaker(few, dict.fromkeys(few.index, ()), 2, GAMES, chance)
        for _ in range(TABLES_AT_ONCE):
            table = cast("list[int]", matchmaker.next_table(free, free))
            matchmaker.expect(table)
            free.difference_update(table)
            pending.update(table)
            yield table


if __name__ == "__main__":
    typer.run(main)
