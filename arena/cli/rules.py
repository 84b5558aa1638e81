"""`arena games` and `arena moves`."""

from typing import Annotated

import typer

from arena.cli.output import JsonFlag, print_json, print_table
from arena.errors import InputError
from arena.games import GAMES, find_game, table_sizes
from arena.games.cassino import Cassino
from arena.games.cassino.listing import legal_moves
from arena.games.cassino.puzzle import parse_position

app = typer.Typer()


@app.command()
def games(as_json: JsonFlag = False) -> None:
    """List the games and their table sizes."""
    sizes = {game: (table_sizes(game), table_sizes(game, teams=True)) for game in GAMES.values()}
    if as_json:
        rows = [
            {"id": game.id, "name": game.name, "players": sorted({*alone, *teams}), "teams": teams}
            for game, (alone, teams) in sizes.items()
        ]
        print_json({"games": rows})
        return
    print_table(
        ["Game", "Name", "Players", "In teams"],
        (
            [game.id, game.name, *(" ".join(map(str, seats)) or "-" for seats in both)]
            for game, both in sizes.items()
        ),
    )


@app.command()
def moves(
    game: Annotated[str, typer.Argument(help="A game of the Cassino family.")],
    hand: Annotated[str, typer.Option(help='The cards in hand, such as "3S 8S".')],
    table: Annotated[str, typer.Option(help='The table, such as "5H 6D 2C".')] = "",
    as_json: JsonFlag = False,
) -> None:
    """List the legal moves of a Cassino position."""
    rules = find_game(game)
    if not isinstance(rules, Cassino):
        raise InputError(f"a table and a hand are no position in {rules.id}: try cassino")
    legal = legal_moves(parse_position(rules.variant, table=table, hand=hand))
    if as_json:
        print_json({"moves": list(map(str, legal.moves)), "complete": legal.complete})
        return
    typer.echo("\n".join(map(str, legal.moves)))
    if not legal.complete:
        typer.echo(f"These are {len(legal.moves)} of the legal moves: there are more.", err=True)
