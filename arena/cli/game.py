"""`arena game new` and `arena game check`: for a game's designer."""

from pathlib import Path
from typing import Annotated

import typer

from arena.cli.output import say
from arena.games import find_game
from arena.kit.starters import write_game
from arena.plugin.conformance import DEFAULT_GAMES, PROMISES, breaches
from arena.text import counted

app = typer.Typer(help="Write a game of your own, and check it.", no_args_is_help=True)


@app.command()
def new(folder: Annotated[Path, typer.Argument(metavar="DIR", help="It names the game.")]) -> None:
    """Write a plug-in with a small game that works."""
    game_id, rules = write_game(folder)
    path = f'"{folder.absolute()}"' if " " in str(folder.absolute()) else folder.absolute()
    say(f"The rules are in {rules}. To install and try them:")
    say(f"  pip install --editable {path}\n  arena game check {game_id}")
    say(f"  arena play {game_id} greedy random")


@app.command()
def check(
    game: Annotated[str, typer.Argument(metavar="ID", help="An installed game.")],
    games: Annotated[int, typer.Option(min=1, help="How many at each table.")] = DEFAULT_GAMES,
) -> None:
    """Play a game many times, and show any position in which it breaks a promise."""
    rules = find_game(game)
    if found := breaches(rules, games):
        say("\n\n".join(map(str, found)))
        raise typer.Exit(1)
    played = counted(games * len(rules.seatings), "game")
    say(f"{rules.name} kept every promise in {played}:")
    say("\n".join(f"  {promise}" for promise in PROMISES))
