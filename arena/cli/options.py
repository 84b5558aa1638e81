"""Arguments that several commands take."""

from typing import Annotated

import typer

GameId = Annotated[str, typer.Argument(help="One of those that arena games lists.")]
Player = Annotated[str, typer.Argument(help="A bot's file or folder, a house bot or an endpoint.")]
MoveTime = Annotated[
    int, typer.Option(min=1, max=3_600_000, metavar="MS", help="Milliseconds for each decision.")
]
