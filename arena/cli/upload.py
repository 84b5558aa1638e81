"""`arena bot upload`: handing a bot's code to a site, which then runs it."""

import ast
import io
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from arena.cli.account import Account, Field, sign_in
from arena.cli.joining import Name, SiteUrl
from arena.cli.output import JsonFlag, print_json, say, status_line
from arena.cli.site import NoSuchRouteError, Site
from arena.errors import InputError
from arena.folders.packing import PYTHON_FILE, Packed, pack_path
from arena.text import clean

app = typer.Typer()

ASK_EVERY = 0.25
MAX_OUTPUT_BYTES = 2**18

_UNDER_WAY = {"queued": "Waiting its turn", "building": "Building", "trial": "On trial"}


@app.command()
def upload(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A .py file, a folder or a ZIP.")],
    site_url: SiteUrl,
    name: Name = "",
    league: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SLUG", help="Repeat for more. By default a new bot enters the ladders."
        ),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Have a site run the bot. If you have one of that name there, this is its new version."""
    site = Site(site_url)
    packed = pack_path(path, _megabytes_allowed(site))
    called = name or _name_of(path, packed)
    account = sign_in(site)
    fields: list[Field] = [("name", called), ("file", ("bot.zip", packed.data))]
    sent = account.send_file("uploads", fields + [("league", slug) for slug in league or ()])
    page = f"{site.url}/bots/{sent['bot_id']}/"
    if not name and (own := account.facts["bot_ids"]) and sent["bot_id"] not in own:
        typer.echo(f"{called} is a new bot. To update one of your others, add --name.", err=True)
    if sent["state"] in _UNDER_WAY:
        news = f"Uploaded. The site goes on if you stop waiting: {page}versions/{sent['version']}/"
        typer.echo(news, err=True)
    verdict = _wait_for_verdict(account, sent)
    if as_json:
        print_json(_for_programs(verdict))
    else:
        _tell(account, verdict, page)
    if verdict["state"] != "ready" and path.suffix.lower() == ".py" and _has_neighbours(path):
        typer.echo(f"Only {path.name} was sent. If it needs others, upload its folder.", err=True)
    raise typer.Exit(0 if verdict["state"] == "ready" else 1)


def _megabytes_allowed(site: Site) -> int:
    site.gateway()
    with suppress(NoSuchRouteError):
        if (facts := site.call("runtimes"))["uploads"]:
            return int(facts["upload_mb"])
    raise InputError(
        f"{site.url} takes no uploads: use arena bot submit, or ask the organiser to turn them on"
    )


def _name_of(path: Path, packed: Packed) -> str:
    """As the other commands name it, but without running it: its packages may not be here."""
    if packed.name:
        return packed.name
    with suppress(KeyError, SyntaxError, ValueError, RecursionError):
        for line in ast.parse(zipfile.ZipFile(io.BytesIO(packed.data)).read(PYTHON_FILE)).body:
            match line:
                case ast.Assign([ast.Name("NAME")], ast.Constant(str(name))):
                    return name
    return path.resolve().name if path.is_dir() else path.stem


def _has_neighbours(file: Path) -> bool:
    return any(other != file for other in file.parent.iterdir() if other.is_file())


def _wait_for_verdict(account: Account, upload: Any) -> Any:
    with status_line("") as show:
        while step := _UNDER_WAY.get(upload["state"]):
            show(f"{step}: {clean(upload['reason'], 200)}" if upload["reason"] else step)
            time.sleep(ASK_EVERY)
            upload = account.call(f"bots/{upload['bot_id']}/uploads/{upload['version']}")
    return upload


def _for_programs(verdict: Any) -> dict[str, Any]:
    report = {key: verdict[key] for key in ("bot_id", "version", "sha256", "state")}
    reason = f"{verdict['reason']}\n" if verdict["reason"] else ""
    return report | {"output": verdict["output"] + reason}


def _tell(account: Account, verdict: Any, page: str) -> None:
    bot = account.call(f"bots/{verdict['bot_id']}")
    version = f"Version {verdict['version']} of {bot['name']}"
    if verdict["state"] == "ready":
        say(f"{version} is ready, and plays while your machine is off: {page}")
        for entry in bot["entries"]:
            say(f"  {entry['league']}: {entry['obstacle'] or 'entered'}")
        if verdict["reason"]:
            say(f"Warning: {verdict['reason']}.")
        return
    if verdict["output"]:
        say(clean(verdict["output"], MAX_OUTPUT_BYTES).rstrip())
    say(f"{version} failed: {verdict['reason']}")
    if not bot["paused"]:
        say(f"Version {bot['version']} plays on.")
