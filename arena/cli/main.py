"""Gathers the commands, and turns bad input into one line and exit code 2."""

import os
import sys
from importlib.metadata import entry_points, version
from typing import Annotated

import typer

from arena.errors import InputError
from arena.text import clean_line


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"Card Arena {version('card-arena')}")
        raise typer.Exit


def _root(
    show_version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Card Arena: tournaments for card-playing bots."""


def build_app() -> typer.Typer:
    # gRPC reads these on import. Its own log would bury our one-line errors, and its handling of
    # forks is of no use to processes that open their channels after forking.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
    from arena.cli import bot, compare, logs, play, rate, rules

    app = typer.Typer(callback=_root, add_completion=False, pretty_exceptions_enable=False)
    for commands in (play, compare, rules, logs, rate):
        app.add_typer(commands.app)
    app.add_typer(bot.app, name="bot")
    # The operator's commands live above this package, so they cannot be imported by name.
    for plugin in entry_points(group="card_arena.commands"):
        app.add_typer(plugin.load())
    return app


def main() -> None:
    try:
        sys.exit(build_app()(sys.argv[1:] or ["--help"], "arena", standalone_mode=False))
    except InputError as error:
        problem = str(error)
    except typer.TyperException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "arena")
        problem = f"{error.format_message().rstrip('.')}; see {command} --help"
    except (typer.Abort, KeyboardInterrupt):
        sys.exit(130)
    typer.echo(f"arena: {clean_line(problem, 2000)}", err=True)
    sys.exit(2)
