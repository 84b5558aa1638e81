"""How often does a 95% interval hold the long-run rating?

python -m benchmarks.ratings_coverage
"""

from random import Random
from typing import Annotated

import numpy as np
import typer

from arena.cli.output import print_table
from arena.rating.fit import fit
from benchmarks.ratings_pool import BOTS, POOL_GAMES, SEATS, Keep, Pool, PoolGames

MATCHES_A_BOT = (5, 20, 100)


def main(
    leagues: Annotated[int, typer.Option(min=2, help="Leagues for each row.")] = 500,
    games: PoolGames = POOL_GAMES,
    keep: Keep = None,
) -> None:
    rows = []
    for seats in SEATS:
        pool = Pool(seats, games, keep)
        truth = pool.long_run_ratings()
        typer.echo(f"Long-run ratings at {seats} seats: {', '.join(f'{r:.0f}' for r in truth)}")
        for matches in MATCHES_A_BOT:
            chance = Random(f"coverage {seats} {matches}")
            outcomes = [_league(pool, truth, matches, chance) for _ in range(leagues)]
            covered, margins = np.array(outcomes).T
            # A league's intervals miss together, so the error is taken between leagues.
            error = 1.96 * covered.std(ddof=1) / np.sqrt(leagues)
            rows.append(
                [seats, matches, f"{covered.mean():.1%} ± {error:.1%}", round(margins.mean())]
            )
    print_table(["Seats", "Matches a bot", "Covered", "Half-width (Elo)"], rows)


def _league(pool: Pool, truth: list[float], matches: int, chance: Random) -> tuple[float, float]:
    """The share of the bots whose intervals hold the truth, and the mean half-width."""
    tables = chance.choices(pool.tables, k=matches * len(BOTS) // pool.seats)
    fitted = fit((pool.match(table, chance) for table in tables), BOTS)
    _, low, high = np.array([fitted.rating(bot) for bot in BOTS]).T
    return np.mean((low <= truth) & (truth <= high)), np.mean(high - low) / 2


if __name__ == "__main__":
    typer.run(main)
