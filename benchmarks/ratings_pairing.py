"""How many games does random pairing need, to be as accurate as the ladder's?

python -m benchmarks.ratings_pairing
"""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import Annotated, cast

import numpy as np
import typer

from arena.cli.output import print_table, progress_bar
from arena.games.game import Seating
from arena.match.plan import DEFAULT_GAMES
from arena.rating.blocks import Block
from arena.rating.fit import fit
from arena.rating.likelihood import Array
from arena.rating.pairing import Matchmaker
from benchmarks.ratings_pool import BOTS, POOL_GAMES, SEATS, Keep, Pool, PoolGames

LADDER_MATCHES = (40, 80)
RANDOM_MATCHES = (25, 40, 60, 80, 120, 160)
QUEUED = 4
"""The ladder draws this many tables from each fit, as it would for so many workers."""

Play = Callable[[tuple[int, ...]], Block]


def main(
    leagues: Annotated[int, typer.Option(min=2, help="Leagues of each kind.")] = 600,
    games: PoolGames = POOL_GAMES,
    keep: Keep = None,
) -> None:
    rows = []
    for seats in SEATS:
        ladder, random = _errors(Pool("cassino", Seating(seats), games, keep), leagues)
        resamples = np.random.default_rng(0).integers(leagues, size=(1000, leagues))
        for matches, own in zip(LADDER_MATCHES, ladder.T, strict=True):
            needed = _matches_needed(random, own)
            again = [_matches_needed(random[drawn], own[drawn]) for drawn in resamples]
            low, high = 1 - matches / np.percentile(again, [2.5, 97.5])
            played = [round(count * DEFAULT_GAMES) for count in (matches, needed)]
            saved = f"{1 - matches / needed:.0%} ({low:.0%} to {high:.0%})"
            rows.append([seats, round(np.sqrt(own.mean()), 1), *played, saved])
    print_table(["Seats", "RMS error (Elo)", "Ladder games", "Random games", "Saved (95%)"], rows)


def _errors(pool: Pool, leagues: int) -> tuple[Array, Array]:
    """Mean squared errors by league and stage: the ladder's, and those of random pairing."""
    truth = pool.long_run_ratings()
    ladder, random = [], []
    with progress_bar(f"Pairing at {pool.sides} seats", leagues) as show_progress:
        for league in range(leagues):
            chance = Random(f"pairing {league}")
            blocks = ladder_of(pool.sides, player(pool, league), chance)
            ladder.append([_error(blocks[:count], truth) for count in LADDER_MATCHES])
            tables = chance.choices(pool.tables, k=RANDOM_MATCHES[-1])
            blocks = list(map(player(pool, league), tables))
            random.append([_error(blocks[:count], truth) for count in RANDOM_MATCHES])
            show_progress(league + 1)
    return np.array(ladder), np.array(random)


def player(pool: Pool, league: int) -> Play:
    """A table's nth match is the same under either pairing, which takes luck out of the contest."""
    luck = cache(lambda table: Random(f"{league} {table}"))
    return lambda table: pool.match(table, luck(table))


def ladder_of(
    seats: int, play: Play, chance: Random, matches: int = LADDER_MATCHES[-1]
) -> list[Block]:
    blocks: list[Block] = []
    while len(blocks) < matches:
        fitted = fit(blocks, BOTS)
        matchmaker = Matchmaker(fitted, dict.fromkeys(BOTS, ()), seats, DEFAULT_GAMES, chance)
        for _ in range(QUEUED):
            table = cast(list[int], matchmaker.next_table(BOTS, BOTS))
            matchmaker.expect(table)
            blocks.append(play(tuple(sorted(table))))
    return blocks


def _error(blocks: Sequence[Block], truth: Sequence[float]) -> float:
    fitted = fit(blocks, BOTS)
    return sum((fitted.rating(bot).rating - truth[bot]) ** 2 for bot in BOTS) / len(BOTS)


def _matches_needed(random: Array, target: Array) -> float:
    """Where the mean error of `random` falls to that of `target`.

    A unit of precision costs nearly the same number of matches at every stage.
    """
    precision, wanted = 1 / random.mean(axis=0), 1 / target.mean()
    return float(wanted * np.interp(wanted, precision, np.divide(RANDOM_MATCHES, precision)))


if __name__ == "__main__":
    typer.run(main)
