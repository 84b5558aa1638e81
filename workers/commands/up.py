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
from workers.environment import open_arena, open_arena_with, using_data_folder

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
        Path | None, typer.Option(metavar="FILE", help="Apply this league file first.")
    ] = None,
) -> None:
    """Run the whole platform on this machine, until Ctrl-C."""
    gateway_port = _gateway_port(host, port, gateway_port)
    port = free_port(host, port)
    address = ip_address(host if ":" in host else socket.gethostbyname(host))
    os.environ["ARENA_LOCAL_ONLY"] = str(address.is_loopback)
    os.environ["ARENA_LISTEN_HOST"] = host
    os.environ["ARENA_GATEWAY_PORT"] = str(gateway_port)
    if league:
        open_arena_with(league, data)
    else:
        open_arena(data, create=True)

    from webui.leagues.demos import add_demos_if_new
    from workers import local
    from workers.commands import welcome

    add_demos_if_new()
    nearby = {4: "127.0.0.1", 6: "::1"}[address.version] if address.is_unspecified else str(address)
    with using_data_folder():
        welcome.remember_address(f"http://{Endpoint(nearby, port)}")
    site = ["site", "--host", str(address), "--port", str(port)]
    gateway = ["gateway", "--host", str(address), "--port", str(gateway_port)]
    with suppress(KeyboardInterrupt), local.running(site, gateway) as wait_until:
        wait_until(lambda: local.site_is_up(nearby, port))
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
