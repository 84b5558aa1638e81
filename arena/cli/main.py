"""Gathers the commands, and turns bad input into one line and exit code 2."""

import errno
import os
import sys
from importlib import import_module
from importlib.metadata import entry_points, version
from typing import Annotated

import typer

from arena.errors import InputError
from arena.text import clean_line

_COMMANDS = {
    "play": ["play"],
    "compare": ["compare"],
    "rules": ["games", "moves"],
    "logs": ["show", "verify"],
    "review": ["review"],
    "rate": ["rate"],
    "bot": ["bot"],
    "game": ["game"],
}
"""By module. One that is missing here works all the same."""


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


def build_app(command: str | None = None) -> typer.Typer:
    """With every command; or, which starts sooner, with no more than `command` needs."""
    # gRPC reads these on import. Its own log would bury our one-line errors, and its handling of
    # forks is of no use to processes that open their channels after forking.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
    app = typer.Typer(callback=_root, add_completion=False, pretty_exceptions_enable=False)
    homes = [module for module, commands in _COMMANDS.items() if command in commands]
    for module in homes or _COMMANDS:
        commands = import_module(f"arena.cli.{module}").app
        app.add_typer(commands, name=module if module in ("bot", "game") else None)
    # The operator's commands live above this package, so they cannot be imported by name.
    for plugin in () if homes else entry_points(group="card_arena.commands"):
        app.add_typer(plugin.load())
    return app


def main() -> None:
    arguments = sys.argv[1:] or ["--help"]
    try:
        sys.exit(build_app(arguments[0])(arguments, "arena", standalone_mode=False))
    except InputError as error:
        problem = str(error)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        # Or Python would try again to write what is left of the output, and complain as it ends.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        problem = "the disk is full: free some space, and try again"
    except typer.TyperException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "arena")
        problem = f"{error.format_message().rstrip('.')}; see {command} --help"
    except (typer.Abort, KeyboardInterrupt):
        sys.exit(130)
    typer.echo(f"arena: {clean_line(problem, 2000)}", err=True)
    sys.exit(2)
