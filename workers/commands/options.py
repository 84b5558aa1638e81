"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Data = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The arena's folder. By default ARENA_DATA, or ./arena-data."),
]
Host = Annotated[str, typer.Option(help="0.0.0.0 lets other machines in.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")]
Yes = Annotated[bool, typer.Option("--yes", help="Do it. It cannot be undone.")]
