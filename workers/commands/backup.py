"""`arena backup` and `arena restore`."""

import logging
import signal
from typing import Annotated

import typer

from arena.cli.output import status_line
from workers.commands.options import Data
from workers.environment import set_up_django

app = typer.Typer()


@app.command()
def backup(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Or - for standard output.")],
    data: Data = None,
) -> None:
    """Write the whole arena, with the site's key, to one file. Play goes on."""
    _tidy_up_if_terminated()
    set_up_django(data)

    from workers.backup.files import back_up_to

    with status_line("Backing up"):
        report = back_up_to(file)
    typer.echo(report, err=True)


@app.command()
def restore(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Or - for standard input.")],
    data: Data = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Erase the arena that is there.")
    ] = False,
) -> None:
    """Bring back an arena from a backup, on SQLite or PostgreSQL. Stop the arena first."""
    _tidy_up_if_terminated()
    set_up_django(data)

    from workers.backup.files import restore_from

    # It would add a line of its own to ours, when PostgreSQL refuses a row.
    logging.getLogger("psycopg").setLevel(logging.ERROR)
    with status_line("Restoring"):
        report = restore_from(file, replace=replace)
    typer.echo(report, err=True)


def _tidy_up_if_terminated() -> None:
    """Or a half-written file with the key in it would stay behind."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
