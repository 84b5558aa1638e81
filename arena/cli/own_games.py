"""`arena bot logs`: one bot's games, from a site."""

import zipfile
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated, Any
from urllib.parse import urlencode

import typer

from arena.cli.account import Account, called, sign_in
from arena.cli.joining import SiteUrl
from arena.cli.output import say
from arena.cli.site import Site
from arena.errors import InputError
from arena.text import counted, quoted, suggestion
from arena.wire.logfile.log import SUFFIX

app = typer.Typer()


@app.command()
def logs(
    name: Annotated[str, typer.Argument(help="Your bot's name on the site, or its number.")],
    site_url: SiteUrl,
    version: Annotated[int | None, typer.Option(min=1, help="Only this version's.")] = None,
    opponent: Annotated[str, typer.Option(metavar="NAME", help="Only against this bot.")] = "",
    league: Annotated[str, typer.Option(metavar="SLUG", help="Only in this league.")] = "",
    last: Annotated[int, typer.Option(min=1, max=2000, help="How many matches.")] = 100,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to put them.")] = Path("logs"),
) -> None:
    """Fetch your bot's newest logs, with its notes and what it printed."""
    account = sign_in(Site(site_url))
    wanted = {"version": version, "opponent": opponent, "league": league, "limit": last}
    query = urlencode({key: value for key, value in wanted.items() if value})
    with TemporaryFile() as fetched:
        account.download(f"bots/{_own_bot(account, name)['id']}/logs.zip?{query}", fetched)
        try:
            with zipfile.ZipFile(fetched) as archive:
                names = archive.namelist()
                archive.extractall(out)
        except zipfile.BadZipFile:
            raise InputError("the download was cut short: try again") from None
        except OSError as error:
            raise InputError(
                f"cannot write in {out} ({error.strerror}): give another --out"
            ) from None
    count = sum(each.endswith(SUFFIX) for each in names)
    say(f"Fetched {counted(count, 'match')} into {out}." if count else "It has no such match.")


def _own_bot(account: Account, name: str) -> Any:
    bots = [account.call(f"bots/{each}") for each in account.facts["bot_ids"]]
    found = called(name, bots) or [bot for bot in bots if str(bot["id"]) == name]
    found = [bot for bot in found if not bot["retired"]] or found
    if len(found) > 1:
        numbers = " or ".join(str(bot["id"]) for bot in found)
        raise InputError(f"you have several bots called {quoted(name)}: give the number {numbers}")
    if not found:
        cure = suggestion(name, [bot["name"] for bot in bots]) if bots else "enter one first"
        raise InputError(f"you have no bot called {quoted(name)}: {cure}")
    return found[0]
