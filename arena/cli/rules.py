"""`arena games` and `arena moves`."""

from typing import Annotated

import typer

from arena.cli.output import JsonFlag, print_json, print_table
from arena.errors import InputError
from arena.games import GAMES, find_game, table_sizes
from arena.games.cassino import Cassino
from arena.games.cassino.listing import legal_moves
from arena.games.cassino.position import Turn
from arena.games.cassino.puzzle import parse_position

app = typer.Typer()


@app.command()
def games(as_json: JsonFlag = False) -> None:
    """List the games and their table sizes."""
    for failure in GAMES.failures:
        typer.echo(f"arena: {failure}", err=True)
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


def _swazi(help_text: str, *names: str) -> object:
    return typer.Option(*names, help=help_text, rich_help_panel="For cassino-swazi")


@app.command()
def moves(
    game: Annotated[str, typer.Argument(help="A game of the Cassino family.")],
    hand: Annotated[str, typer.Option(help='The cards in hand, such as "3S 8S".')],
    table: Annotated[str, typer.Option(help='The table, such as "5H 6D 2C".')] = "",
    tops: Annotated[str, _swazi('The top card of each opponent\'s pile, such as "5H".')] = "",
    partners: Annotated[
        list[int] | None, _swazi("The value of a build that is your partner's; may be repeated.")
    ] = None,
    first_deal: Annotated[
        bool, _swazi("It is the first of two players' two deals.", "--first-deal")
    ] = False,
    played: Annotated[bool, _swazi("This turn's hand card has been played.", "--played")] = False,
    must_take: Annotated[
        int, _swazi("The value of the opponent's build that you have added to in this turn.")
    ] = 0,
    as_json: JsonFlag = False,
) -> None:
    """List the legal moves of a Cassino position."""
    rules = find_game(game)
    if not isinstance(rules, Cassino):
        raise InputError(f"a table and a hand are no position in {rules.id}: try cassino")
    position = parse_position(
        rules.variant,
        table=table,
        hand=hand,
        tops=tops,
        partners=partners or (),
        first_deal=first_deal,
        turn=Turn(played, must_take),
    )
    legal = legal_moves(position)
    if as_json:
        print_json({"moves": list(map(str, legal.moves)), "complete": legal.complete})
        return
    typer.echo("\n".join(map(str, legal.moves)))
    if not legal.complete:
        typer.echo(f"These are {len(legal.moves)} of the legal moves: there are more.", err=True)
