"""How often does a 95% interval hold the long-run rating, when the ladder chooses the tables?

python -m benchmarks.ratings_coverage
"""

from random import Random
from typing import Annotated

import numpy as np
import typer

from arena.cli.output import print_table
from arena.games.game import Seating
from arena.rating.fit import fit
from benchmarks.ratings_pairing import ladder_of, player
from benchmarks.ratings_pool import BOTS, Keep, Pool, PoolGames

MATCHES_A_BOT = (5, 20)
TABLES = {
    "cassino, 2 seats": ("cassino", Seating(2)),
    "cassino, 4 seats": ("cassino", Seating(4)),
    "cassino, 2 teams": ("cassino", Seating(4, teams=True)),
    "crapaud, 2 seats": ("crapaud", Seating(2)),
}


def main(
    leagues: Annotated[int, typer.Option(min=2, help="Leagues for each row.")] = 300,
    games: PoolGames = 5600,
    keep: Keep = None,
) -> None:
    rows = []
    for name, (game, seating) in TABLES.items():
        pool = Pool(game, seating, games, keep)
        truth = pool.long_run_ratings()
        typer.echo(f"Long-run ratings in {name}: {', '.join(f'{r:.0f}' for r in truth)}")
        outcomes = np.array([_league(pool, truth, number) for number in range(leagues)])
        for matches, (covered, margins) in zip(
            MATCHES_A_BOT, outcomes.transpose(1, 2, 0), strict=True
        ):
            # A league's intervals miss together, so the error is taken between leagues.
            error = 1.96 * covered.std(ddof=1) / np.sqrt(leagues)
            rows.append(
                [name, matches, f"{covered.mean():.1%} ± {error:.1%}", round(margins.mean())]
            )
    print_table(["Table", "Matches a bot", "Covered", "Half-width (Elo)"], rows)


def _league(pool: Pool, truth: list[float], number: int) -> list[tuple[float, float]]:
    """At each stage, the share of the intervals that hold the truth, and their mean half-width."""
    counts = [each * len(BOTS) // pool.sides for each in MATCHES_A_BOT]
    blocks = ladder_of(pool.sides, player(pool, number), Random(f"coverage {number}"), counts[-1])
    stages = []
    for count in counts:
        fitted = fit(blocks[:count], BOTS)
        _, low, high = np.array([fitted.rating(bot) for bot in BOTS]).T
        stages.append((np.mean((low <= truth) & (truth <= high)), np.mean(high - low) / 2))
    return stages


if __name__ == "__main__":
    typer.run(main)
