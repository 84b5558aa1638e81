"""`arena up`, `arena invite` and `arena watch`."""

import os
import socket
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated

import typer

from arena.cli.logs import LogFile
from arena.errors import InputError
from arena.wire.client.endpoint import Endpoint
from arena.wire.logfile.log import read_log
from arena.wire.ports import free_port
from workers.commands.options import Data, Host, Port
from workers.environment import open_arena, set_up_django, using_data_folder

app = typer.Typer()


@app.command()
def up(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    gateway_port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, help="For bots that dial out. By default the next after the site's."
        ),
    ] = None,
    data: Data = None,
    league: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Apply this league file first. It may be repeated."),
    ] = None,
    uploads: Annotated[
        bool, typer.Option("--uploads", help="Also run uploaded bots. It needs Docker or Podman.")
    ] = False,
) -> None:
    """Run the whole platform on this machine, until Ctrl-C."""
    from workers.folder_lock import refuse_if_running, running_alone

    try:
        gateway_port = _gateway_port(host, port, gateway_port)
        port = free_port(host, port)
    except InputError:
        # If this very arena has the port, another port is no cure.
        set_up_django(data)
        refuse_if_running()
        raise
    address = ip_address(host if ":" in host else socket.gethostbyname(host))
    os.environ["ARENA_LOCAL_ONLY"] = str(address.is_loopback)
    os.environ["ARENA_LISTEN_HOST"] = host
    os.environ["ARENA_GATEWAY_PORT"] = str(gateway_port)
    set_up_django(data)

    from webui.leagues.config.league_file import LeagueFile

    # Read first, so that a mistake in one leaves no data folder behind.
    files = [LeagueFile.open(path) for path in league or ()]
    if uploads:
        from workers import local

        local.prepare_runner()
    nearby = {4: "127.0.0.1", 6: "::1"}[address.version] if address.is_unspecified else str(address)
    with running_alone(f"http://{Endpoint(nearby, port)}"):
        open_arena(data, create=True)
        for file in files:
            file.apply()
        _serve(str(address), Endpoint(nearby, port), gateway_port, uploads=uploads)


def _serve(host: str, nearby: Endpoint, gateway_port: int, *, uploads: bool) -> None:
    """`nearby` is where this machine reaches the site."""
    from webui.leagues.demos import add_demos_if_new
    from webui.leagues.uploads import runners
    from workers import local
    from workers.commands import welcome

    add_demos_if_new()
    # Uploads are on only if a runner is heard from afresh.
    runners.forget_runners()
    with using_data_folder():
        welcome.remember_address(f"http://{nearby}")
    site = ["site", "--host", host, "--port", str(nearby.port)]
    gateway = ["gateway", "--host", host, "--port", str(gateway_port)]
    with suppress(KeyboardInterrupt), local.running(site, gateway, uploads=uploads) as wait_until:
        wait_until(lambda: local.site_is_up(nearby.host, nearby.port))
        wait_until(lambda: not uploads or runners.cores())
        typer.echo(welcome.greeting())
        typer.echo("Ctrl-C stops it.")
        wait_until(lambda: False)


def _gateway_port(host: str, site_port: int, chosen: int | None) -> int:
    if chosen and chosen == site_port:
        raise InputError(f"the site has port {site_port}: choose another --gateway-port")
    if chosen is not None:
        return free_port(host, chosen, "--gateway-port")
    # Bots ask the site where the gateway is, so any port will do.
    with suppress(InputError, OverflowError):
        return free_port(host, site_port + 1 if site_port else 0)
    return free_port(host)


@app.command()
def invite(data: Data = None) -> None:
    """Print a one-time link that makes an organiser."""
    open_arena(data, create=False)

    from workers.commands import welcome

    typer.echo(welcome.organiser_link())


@app.command()
def watch(
    log: LogFile,
    port: Port = 0,
    browser: Annotated[bool, typer.Option(help="Open the replay in a browser.")] = True,
) -> None:
    """Replay a match in the browser."""
    match, _ = read_log(log)

    from webui.replay.watch import watch as serve_replay

    serve_replay(match, port, browser)
