"""`arena service`: one part of the platform, for a container or a service manager to run."""

import gc
import logging
import os
import signal
import time
from pathlib import Path
from typing import Annotated

import typer

from arena.bots.house import HouseService
from arena.cli.output import log_to_terminal
from arena.cli.stopping import POLL, wait_for_stop
from arena.sdk.server import start_server
from arena.wire.client.endpoint import Endpoint, parse_endpoint
from arena.wire.ports import free_port
from workers.commands.options import Host, Port
from workers.environment import open_arena, set_up_django, write_secret
from workers.supervisor import stop_with_supervisor

app = typer.Typer(help="Run one part of the platform, set up by the environment.")

OnlyLeague = Annotated[str | None, typer.Option("--league", hidden=True)]
SITE_THREADS = 16
"""Submitting a bot holds one while the bot is checked."""


@app.callback()
def _common(supervised: Annotated[bool, typer.Option("--supervised", hidden=True)] = False) -> None:
    # Our matrices are small, and numpy's idle threads would spin on cores that matches need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # By default the collector goes through every object several times in one match or refit.
    gc.set_threshold(20_000)
    if supervised:
        stop_with_supervisor()


@app.command()
def secret(file: Path) -> None:
    """Write a random password to FILE, unless it is there already."""
    # The database's container reads it as another user.
    write_secret(file, mode=0o644)


@app.command()
def migrate() -> None:
    """Create or upgrade the database. A new one gets the demo leagues."""
    open_arena(None, create=True)

    from webui.leagues.demos import add_demos_if_new
    from workers.commands.welcome import greeting

    add_demos_if_new()
    typer.echo(greeting())


@app.command()
def site(host: Host = "127.0.0.1", port: Port = 8000) -> None:
    """Serve the pages and the API."""
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    Granian(
        "webui.wsgi:application",
        address=host,
        port=free_port(host, port),
        interface=Interfaces.WSGI,
        blocking_threads=SITE_THREADS,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=2,
        log_level=LogLevels.error,
    ).serve()


@app.command()
def house(host: Host = "127.0.0.1", port: Port = 50060) -> None:
    """Serve the house bots."""
    _listening = start_server(HouseService(), host, port)
    wait_for_stop()


@app.command()
def gateway(
    host: Host = "127.0.0.1",
    port: Port = 8001,
    for_workers: Annotated[
        str | None,
        typer.Option(
            metavar="HOST:PORT",
            help="A private address on which the workers call it. By default, one on loopback.",
        ),
    ] = None,
) -> None:
    """Relay calls to the bots that dial out."""
    set_up_django()

    from workers.gateway.server import run_gateway

    private = parse_endpoint(for_workers) if for_workers else Endpoint("127.0.0.1", 0)
    run_gateway(Endpoint(host, port), private)


@app.command()
def runner(host: Host = "127.0.0.1", port: Port = 50070) -> None:
    """Build and run uploaded bots in containers, for the workers. It needs Docker or Podman."""
    from arena.sandbox.server import serving
    from arena.sandbox.settings import read_settings

    log_to_terminal()
    stops: list[int] = []
    with serving(read_settings(), host, port) as endpoint:
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda number, _: stops.append(number))
        logging.getLogger(__name__).info("The runner is listening on %s", endpoint)
        while not stops:
            time.sleep(POLL)


@app.command()
def scheduler(league: OnlyLeague = None) -> None:
    """Create matches, and send them and the refits to the workers."""
    set_up_django()

    from workers.services import run_scheduler

    run_scheduler(league)


@app.command()
def worker(league: OnlyLeague = None) -> None:
    """Referee matches and refit standings: on Celery if ARENA_BROKER_URL is set."""
    from django.conf import settings

    set_up_django()

    from workers.celery_worker import run_celery_worker
    from workers.slots import run_slots

    if settings.BROKER_URL:
        run_celery_worker()
    else:
        run_slots(settings.MATCH_SLOTS, league)


@app.command(hidden=True)
def refitter() -> None:
    """The child that a Celery worker keeps for refits."""
    set_up_django()

    from workers.celery_worker import run_celery_refitter

    run_celery_refitter()


@app.command(hidden=True)
def reviewer() -> None:
    """The child that a worker starts while reviews are waiting."""
    set_up_django()

    from workers.services import run_reviewer

    run_reviewer()
