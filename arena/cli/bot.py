"""`arena bot`: the author's commands."""

import logging
import os
import signal
import sys
import time
from contextlib import suppress
from typing import Annotated

import grpc
import typer

from arena.cli.players import load_player
from arena.sdk.server import start_server
from arena.sdk.service import BotService
from arena.wire.describe import MAX_MATCHES
from arena.wire.endpoint import Endpoint

app = typer.Typer(help="Run a bot.")


@app.command()
def serve(
    player: Annotated[str, typer.Argument(help="A Python file or a house bot.")],
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 50051,
    host: Annotated[str, typer.Option(help="127.0.0.1 keeps it to this machine.")] = "0.0.0.0",
    claim: Annotated[
        str, typer.Option(envvar="ARENA_CLAIM", help="Your claim code, from the site.")
    ] = "",
    secret: Annotated[
        str, typer.Option(envvar="ARENA_BOT_SECRET", help="Answer only callers that send this.")
    ] = "",
    matches: Annotated[
        int, typer.Option(min=1, max=MAX_MATCHES, help="Matches at once, each in a thread.")
    ] = 1,
) -> None:
    """Serve a bot over gRPC, until Ctrl-C."""
    bot = load_player(player)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    service = BotService(bot, claim_code=claim, secret=secret, max_matches=matches)
    server, port = start_server(service, host, port)
    typer.echo(f"{bot.name} (version {bot.label}) is listening on {Endpoint(host, port)}")
    serve_until_stopped(server)


def serve_until_stopped(server: grpc.Server) -> None:
    """End the process on Ctrl-C or SIGTERM, even if a bot is stuck in one of its threads."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        while True:
            time.sleep(1)
    # No server.stop(): it would cancel the calls under way, which forfeits their games, whereas
    # calls that lose their connection are tried again.
    sys.stdout.flush()
    os._exit(0)
