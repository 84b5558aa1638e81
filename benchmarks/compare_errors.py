"""How often the test of `arena compare` is wrong, on simulated deals with a known gain.

python benchmarks/compare_errors.py [--runs 4000]
"""

from collections import Counter
from typing import Annotated

import numpy as np
import typer

from arena.rating.sequential import DEFAULT_MARGIN, SequentialTest, Verdict, expected_score

MAX_GAMES = 20_000
BLOCKS_AT_ONCE = 250


def simulate(seats: int, elo: float, luck: float, chance: np.random.Generator) -> SequentialTest:
    """`luck` is the share of deals whose result no play can change, which mirroring cancels."""
    pairs = seats * (seats - 1)
    edge = (expected_score(elo) - 0.5) / (1 - luck)
    test = SequentialTest.start(2 * pairs)
    while test.verdict is Verdict.INCONCLUSIVE and test.blocks * seats < MAX_GAMES:
        earned = chance.binomial(pairs, 0.5 + edge, BLOCKS_AT_ONCE) / pairs
        test = test.after(np.where(chance.random(BLOCKS_AT_ONCE) < luck, 0.5, earned).tolist())
    return test


def main(runs: Annotated[int, typer.Option(min=1)] = 4000, seats: int = 2) -> None:
    chance = np.random.default_rng(0)
    for luck in (0.0, 0.6):
        for elo in (0, DEFAULT_MARGIN):
            tests = [simulate(seats, elo, luck, chance) for _ in range(runs)]
            accepted = Counter(test.verdict for test in tests)[Verdict.BETTER] / runs
            error = (accepted * (1 - accepted) / runs) ** 0.5
            games = seats * sum(test.blocks for test in tests) / runs
            typer.echo(
                f"luck {luck:.0%}, gain {elo:2} Elo: better in {accepted:.1%} ± {error:.1%} "
                f"of {runs} runs, after {games:.0f} games on average"
            )


if __name__ == "__main__":
    typer.run(main)
