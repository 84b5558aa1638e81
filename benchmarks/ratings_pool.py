"""Real games between bots of graded strength, played once and then drawn on by many leagues."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from random import Random
from typing import Annotated

import numpy as np
import typer

from arena.bots.greedy import best_moves
from arena.cli.output import progress_bar
from arena.games import GAMES
from arena.games.game import Game, Move, Seating
from arena.match.plan import DEFAULT_GAMES
from arena.match.seed import Seed
from arena.rating.blocks import Block, block_of
from arena.rating.fit import fit
from arena.rating.likelihood import Array

RANDOM_SHARES = (0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1)
"""Each bot is `greedy`, but for this share of its moves."""
BOTS = range(len(RANDOM_SHARES))
SEATS = (2, 4)
POOL_GAMES = 22_400

PoolGames = Annotated[int, typer.Option(min=280, help="Real games for each table size.")]
Keep = Annotated[Path | None, typer.Option(help="Save the games in this folder, or reuse them.")]


class Pool:
    """For every possible table, many rotations of the seats, each game with its own deal."""

    def __init__(self, game: str, seating: Seating, games: int, keep: Path | None) -> None:
        self._game, self._seating = GAMES[game], seating
        self.sides = sides = seating.sides
        self.tables = list(combinations(BOTS, sides))
        self._rotations = games // (len(self.tables) * sides)
        file = keep / f"{game}-{seating.seats}-{sides}-{games}.npy" if keep else None
        self._points: Array = np.load(file) if file and file.exists() else self._play()
        if file:
            file.parent.mkdir(parents=True, exist_ok=True)
            np.save(file, self._points)

    def match(self, table: tuple[int, ...], chance: Random) -> Block:
        """Whole rotations, drawn with replacement from those that `table` played."""
        drawn = chance.choices(range(self._rotations), k=DEFAULT_GAMES // self.sides)
        points = self._points[self.tables.index(table), drawn].sum(axis=0)
        return block_of(table, points.tolist(), DEFAULT_GAMES)

    def long_run_ratings(self) -> list[float]:
        """What a league that drew random tables from the pool for ever would arrive at."""
        blocks = [
            block_of(table, points.sum(axis=0).tolist(), self._rotations * self.sides)
            for table, points in zip(self.tables, self._points, strict=True)
        ]
        fitted = fit(blocks, BOTS, prior_sd=np.inf)
        return [fitted.rating(bot).rating for bot in BOTS]

    def _play(self) -> Array:
        points = np.zeros((len(self.tables), self._rotations, self.sides, self.sides))
        with progress_bar(f"Playing {self._game.id}", len(self.tables)) as show_progress:
            for number, table in enumerate(self.tables):
                seed = Seed.from_text(f"pool {table}")
                for game in range(self._rotations * self.sides):
                    places = _places(self._game, self._seating, table, seed, game + 1)
                    ahead = np.sign(places[None, :] - places[:, None])
                    points[number, game // self.sides] += (1 + ahead) / 2
                show_progress(number + 1)
        return points


def _places(
    game: Game[Move], seating: Seating, table: Sequence[int], seed: Seed, number: int
) -> Array:
    """One game, seated and dealt as the referee would. The places are in the order of `table`."""
    lineup, shuffle = seed.lineup(number, len(table)), seed.shuffle_for(number)
    chance = Random(seed.derive(f"moves/{number}"))
    state = game.start(seating, shuffle)
    while (seat := state.to_play) is not None:
        view = state.view(seat)
        moves: Sequence[object] = view.legal_moves().moves
        if chance.random() >= RANDOM_SHARES[table[lineup[seating.side_of(seat)]]]:
            moves = best_moves(view, moves)
        state = state.play(chance.choice(moves), shuffle)
    places = np.zeros(len(table))
    places[list(lineup)] = state.result().places
    return places
