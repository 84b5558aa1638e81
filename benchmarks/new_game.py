"""Trying out a game by seeded play through its rules alone: dead ends, and whether skill tells.

python benchmarks/new_game.py dead-ends [GAME...] [--games 10000]
python benchmarks/new_game.py greedy [GAME...] [--games 1000]
"""

import time
from collections.abc import Container
from random import Random
from typing import Annotated, NamedTuple

import typer

from arena.bots.greedy import stand_in
from arena.games import GAMES, find_game
from arena.games.game import Game, Move, Seating
from arena.match.seed import Seed

app = typer.Typer(help=__doc__, add_completion=False)

GameIds = Annotated[list[str] | None, typer.Argument(help="By default, every game.")]
Count = Annotated[int, typer.Option(min=1, help="How many of each to play.")]


class Playout(NamedTuple):
    places: tuple[int, ...]
    decisions: int


def play_out(
    game: Game[Move], seating: Seating, number: int, greedy_seats: Container[int] = ()
) -> Playout:
    chance, shuffle = Random(number), Seed.from_text("playouts").shuffle_for(number)
    state, decisions = game.start(seating, shuffle), 0
    while (seat := state.to_play) is not None:
        view = state.view(seat)
        moves = view.legal_moves().moves
        if not moves:
            raise SystemExit(f"{game.id}, game {number}, has no legal move here:\n{view}")
        move = stand_in(view, moves, chance) if seat in greedy_seats else chance.choice(moves)
        state, decisions = state.play(view.judge(move), shuffle), decisions + 1
    return Playout(state.result().places, decisions)


@app.command()
def dead_ends(ids: GameIds = None, games: Count = 10_000) -> None:
    """Play at random, at each table size in turn. Stop at a position with no legal move."""
    for game in map(find_game, ids or GAMES):
        started = time.process_time()
        decisions = sum(
            play_out(game, game.seatings[number % len(game.seatings)], number).decisions
            for number in range(games)
        )
        seconds = time.process_time() - started
        typer.echo(
            f"{game.id:17} {games} games, {decisions} decisions, no dead end, {seconds:.0f} s"
        )


@app.command()
def greedy(ids: GameIds = None, games: Count = 1000) -> None:
    """The score of greedy against random, with seats alternating: a win 1, a draw a half."""
    for game in map(find_game, ids or GAMES):
        score = 0.0
        for number in range(games):
            places = play_out(game, Seating(2), number, {number % 2}).places
            score += 0.5 if places == (1, 1) else places[number % 2] == 1
        typer.echo(f"{game.id:17} {score / games:.1%} of {games} games")


if __name__ == "__main__":
    app()
