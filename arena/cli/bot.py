"""`arena bot`: the author's commands."""

from pathlib import Path
from typing import Annotated

import typer

from arena.cli import ask, check, joining, own_games, upload
from arena.cli.local import build_player, open_player
from arena.cli.output import log_to_terminal, say
from arena.cli.stopping import wait_for_stop
from arena.kit.starters import LANGUAGES, write_starter
from arena.sdk.draining import Draining
from arena.sdk.main_thread import MainThread
from arena.sdk.server import start_server
from arena.wire.client.describe import MAX_MATCHES
from arena.wire.client.endpoint import Endpoint

app = typer.Typer(help="Write a bot, run it, and enter it on a site.")
app.add_typer(joining.app)
app.add_typer(upload.app)
app.add_typer(check.app)
app.add_typer(ask.app)
app.add_typer(own_games.app)


@app.command()
def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The bot is named after it.")],
    language: Annotated[str, typer.Option(help=f"One of {', '.join(LANGUAGES)}.")] = "python",
) -> None:
    """Start a project: a bot that plays every game."""
    source = write_starter(folder, language)
    say(f"The bot is {source}. {folder / 'README.md'} says how to play it and enter it.")


@app.command()
def serve(
    player: Annotated[str, typer.Argument(help="A bot's file or folder, or a house bot.")],
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 50051,
    host: Annotated[str, typer.Option(help="127.0.0.1 keeps it to this machine.")] = "0.0.0.0",
    claim: Annotated[
        str, typer.Option(envvar="ARENA_CLAIM", help="Your claim code, from the site.")
    ] = "",
    secret: Annotated[
        str, typer.Option(envvar="ARENA_BOT_SECRET", help="Answer only callers that send this.")
    ] = "",
    matches: Annotated[int, typer.Option(min=1, max=MAX_MATCHES, help="Matches at once.")] = 1,
) -> None:
    """Serve a bot over gRPC, until Ctrl-C."""
    build_player(player)
    main_thread = MainThread()
    opened = open_player(player, main_thread, claim_code=claim, secret=secret, max_matches=matches)
    log_to_terminal()
    bot, service = opened.description, Draining(opened)
    _server, port = start_server(service, host, port)
    say(f"{bot.name} (version {bot.label}) is listening on {Endpoint(host, port)}")
    wait_for_stop(service, main_thread=main_thread)
