"""An author's account on a site. Its API token is asked for once, and kept in their own folder."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote

import typer
from urllib3 import encode_multipart_formdata

from arena.cli.output import say
from arena.cli.site import Form, Site, WrongTokenError
from arena.errors import InputError
from arena.text import clean_line, name_key

TOKEN_VARIABLE = "ARENA_API_TOKEN"

Field = tuple[str, str | tuple[str, bytes]]


class Account:
    def __init__(self, site: Site, token: str) -> None:
        self.site, self._token = site, checked_token(token)
        self.facts = self.call("account")

    def call(self, route: str, body: object = None) -> Any:
        return self.site.call(route, self._token, body)

    def send_file(self, route: str, fields: Sequence[Field]) -> Any:
        return self.site.call(route, self._token, Form(*encode_multipart_formdata(fields)))

    def download(self, route: str, file: IO[bytes]) -> None:
        self.site.call(route, self._token, into=file)

    def bots_at(self, endpoint: str | None) -> list[Any]:
        """The oldest first, without the retired. With no endpoint, those that dial out."""
        bots = (self.call(f"bots/{bot_id}") for bot_id in self.facts["bot_ids"])
        elsewhere = (bot for bot in bots if not (bot["retired"] or bot.get("uploaded")))
        return [bot for bot in elsewhere if (bot["endpoint"] or None) == endpoint]

    def token_of(self, bot: Any) -> str:
        return str(self.call(f"bots/{bot['id']}/token")["token"])


def called(name: str, bots: list[Any]) -> list[Any]:
    """Names are compared as the site compares them."""
    key = name_key(clean_line(name, 4 * len(name)))
    return [bot for bot in bots if name_key(bot["name"]) == key]


def checked_token(text: str) -> str:
    """Libraries quote a header that they cannot send, and this one is a secret."""
    if not re.fullmatch(r"[0-9A-Za-z-]{1,200}", token := text.strip()):
        raise WrongTokenError("that is not a token: copy it again from the site")
    return token


def sign_in(site: Site) -> Account:
    if token := os.environ.get(TOKEN_VARIABLE):
        return Account(site, token)
    file = Path(typer.get_app_dir("card-arena")) / "tokens" / quote(site.url, safe="")
    with suppress(OSError, UnicodeError, WrongTokenError):
        return Account(site, file.read_text(encoding="utf-8"))
    if not sys.stdin.isatty():
        raise InputError(
            f"this needs an API token: make one at {site.url}/account/, and set {TOKEN_VARIABLE}"
        )
    say(f"Sign in at {site.url}/account/ and make an API token.")
    token = typer.prompt("Paste it here (it is not shown)", hide_input=True)
    account = Account(site, token)
    _keep(token, file)
    return account


def _keep(token: str, file: Path) -> None:
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(file, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as private:
            private.write(token.encode())
    except OSError as error:
        typer.echo(f"It cannot be kept in {file.parent} ({error.strerror}).", err=True)
    else:
        say(f"It is kept in {file.parent}.")
