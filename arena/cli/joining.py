"""`arena bot submit` and `arena bot connect`: playing on a site."""

import logging
import shlex
import threading
import time
from collections.abc import Collection
from typing import Annotated, NamedTuple, NoReturn

import typer

from arena.cli.account import Account, called, checked_token, sign_in
from arena.cli.entries import Candidate, enter_bot, leagues_of
from arena.cli.local import build_player, open_player
from arena.cli.output import log_to_terminal, say
from arena.cli.players import is_endpoint, reach
from arena.cli.site import Site
from arena.cli.stopping import wait_for_stop
from arena.errors import InputError
from arena.sdk.dialling import stay_connected
from arena.sdk.draining import Draining
from arena.sdk.forwarding import Forwarding
from arena.sdk.main_thread import MainThread
from arena.sdk.service import Service
from arena.text import clean_line, quoted
from arena.v1.gateway_pb2 import Welcome
from arena.wire.client.describe import MAX_MATCHES
from arena.wire.client.endpoint import parse_endpoint
from arena.wire.client.trial import YOUR_BOT

logger = logging.getLogger(__name__)

app = typer.Typer()

RESTING_AFTER = 20.0
"""Seconds."""

Player = Annotated[str, typer.Argument(help="A bot's file or folder, a house bot or an endpoint.")]
SiteUrl = Annotated[
    str, typer.Option("--site", metavar="URL", envvar="ARENA_SITE", help="The site's address.")
]
Name = Annotated[str, typer.Option(help="Its name on the site. By default, what it calls itself.")]


class _Local(NamedTuple):
    name: str
    games: Collection[str]
    """Those that it lists."""
    table_sizes: Collection[int]
    service: Service | Forwarding
    main_thread: MainThread | None = None


@app.command()
def submit(
    player: Player,
    site_url: SiteUrl,
    name: Name = "",
    league: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SLUG", help="Repeat for more. By default, the ladders that it can play."
        ),
    ] = None,
    hosted: Annotated[
        bool, typer.Option("--hosted", help="PLAYER is an endpoint that the site can call.")
    ] = False,
) -> None:
    """Enter a bot in a site's leagues. If you have one of that name there, it is that one."""
    site = Site(site_url)
    if hosted and not is_endpoint(player):
        raise InputError("--hosted needs an endpoint: start arena bot serve, and give its address")
    # Nobody should be asked for a token until the address is known to be an arena's.
    site.gateway()
    local = _open(player)
    account = sign_in(site)
    endpoint = str(parse_endpoint(player)) if hosted else None
    candidate = Candidate(name or _name_of(local), endpoint, local.games, local.table_sizes)
    bots = enter_bot(account, candidate, league or [])
    for bot in bots:
        leagues = ", ".join(leagues_of(bot)) or "no league"
        say(f"{bot['name']} is entered in {leagues}: {site.url}/bots/{bot['id']}/")
        if not hosted:
            by_name = ["--name", bot["name"]] if name else []
            which = ["--token", account.token_of(bot)] if len(bots) > 1 else by_name
            words = map(_argument, [player, "--site", site.url, *which])
            say(f"It plays while this runs: arena bot connect {' '.join(words)}")
        elif bot["paused"]:
            say("The site cannot reach it now, so it is paused: its page says why.")
    if len(bots) > 1 and not hosted:
        say(f"You have {len(bots)} bots of this name: each plays only while its own line runs.")


@app.command()
def connect(
    player: Player,
    site_url: SiteUrl,
    name: Name = "",
    token: Annotated[
        str,
        typer.Option(
            envvar="ARENA_BOT_TOKEN", help="From the bot's page. It needs no name and no account."
        ),
    ] = "",
    matches: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_MATCHES, help="Matches at once; 1 by default."),
    ] = None,
) -> None:
    """Play on a site from this machine, with no open port, until Ctrl-C."""
    site = Site(site_url)
    if matches and is_endpoint(player):
        raise InputError("an endpoint states its own max_matches: leave --matches out")
    gateway = site.gateway()
    local = _open(player, matches or 1)
    token = checked_token(token or _token_of(sign_in(site), name or _name_of(local)))
    log_to_terminal()
    if site.url.startswith("https:") and not gateway.tls:
        logger.warning("The gateway has no TLS: others on this network could read the bot's token.")

    def announce(welcome: Welcome) -> None:
        version = f", version {welcome.version}" if welcome.version else ""
        greeting = f"Connected as {welcome.name}{version}: {site.url}{welcome.page}"
        logger.info("%s", clean_line(greeting, 600))

    def dial() -> NoReturn:
        try:
            stay_connected(bot, token, site.gateway, announce)
        except InputError as error:
            advice = str(error).replace(f" {YOUR_BOT} ", f" {_argument(player)} ")
            leaving = ". To play on without that game, leave its league on the bot's page"
            raise InputError(advice + leaving * ("trial" in advice)) from None

    bot = Draining(local.service)
    threading.Thread(target=_say_when_resting, args=[bot], daemon=True).start()
    wait_for_stop(bot, dial, local.main_thread)


def _say_when_resting(bot: Draining) -> NoReturn:
    """Once in each spell without a match."""
    said_after = None
    while True:
        time.sleep(1)
        since = bot.last_played
        if since != said_after and not bot.matches and time.monotonic() > since + RESTING_AFTER:
            said_after = since
            logger.info(
                "Resting: it has had no match for a while. A ladder plays a version only until its "
                "rating is settled. The bot's page says if anything else keeps it from playing."
            )


def _open(player: str, matches: int = 1) -> _Local:
    if is_endpoint(player):
        route, description = reach(player, parse_endpoint(player))
        return _Local(
            description.name, description.listed_games, description.table_sizes, Forwarding(route)
        )
    build_player(player)
    service = open_player(player, main_thread := MainThread(), max_matches=matches)
    bot = service.description
    return _Local(bot.name, bot.games, bot.table_sizes, service, main_thread)


def _name_of(local: _Local) -> str:
    if not local.name:
        raise InputError("the bot gives no name in Describe: add --name")
    return local.name


def _token_of(account: Account, name: str) -> str:
    bots = account.bots_at(None)
    found = called(name, bots)
    if len(found) > 1:
        raise InputError(
            f"you have several bots called {quoted(name)}: give --token, from its page "
            "or from arena bot submit"
        )
    if not found:
        others = f", or add --name with one of {', '.join(b['name'] for b in bots)}" if bots else ""
        raise InputError(
            f"you have no bot called {quoted(name)} that dials out: run arena bot submit{others}"
        )
    return account.token_of(found[0])


def _argument(word: str) -> str:
    """Double quotes are the only kind that every shell knows."""
    return word if shlex.quote(word) == word else f'"{word}"'
