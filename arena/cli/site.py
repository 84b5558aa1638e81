"""A site's API, as the author's commands use it."""

import io
import json
import shutil
from http import HTTPStatus
from http.client import HTTPException
from typing import IO, Any, NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

from arena.errors import InputError
from arena.text import clean_line, quoted
from arena.wire.client.endpoint import THIS_MACHINE, Endpoint, parse_endpoint

READ_TIMEOUT = 5
WRITE_TIMEOUT = 120
"""The site tries an endpoint in each game before it answers."""


class WrongTokenError(InputError):
    pass


class NoSuchRouteError(InputError):
    pass


class Form(NamedTuple):
    data: bytes
    content_type: str


class _NoRedirects(HTTPRedirectHandler):
    """A redirect would take the token to another host, or turn a POST into a GET."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


class Site:
    def __init__(self, url: str) -> None:
        """`url` may be that of any of its pages."""
        try:
            parts = urlsplit(url.strip().lower())
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable or parts.username:
            raise InputError("--site is not a site's address: write it like https://example.org")
        self.url = f"{parts.scheme}://{parts.netloc}"
        proxies = ProxyHandler({} if parts.hostname in THIS_MACHINE else None)
        self._opener = build_opener(proxies, _NoRedirects)

    def gateway(self) -> Endpoint:
        reply = self.call("gateway")
        if not isinstance(reply, dict) or "endpoint" not in reply:
            raise self._not_an_arena()
        return parse_endpoint(str(reply["endpoint"]))

    def call(
        self, route: str, token: str = "", body: object = None, into: IO[bytes] | None = None
    ) -> Any:
        """A GET, or with a body a POST. The answer is JSON, unless it is a file to go `into`."""
        request = Request(f"{self.url}/api/v1/{route}")
        if token:
            request.add_header("Authorization", f"Bearer {token}")
        if isinstance(body, Form):
            # In pieces, so that the timeout is for a stall and not for a slow line.
            request.data = io.BytesIO(body.data)
            request.add_header("Content-Length", str(len(body.data)))
            request.add_header("Content-Type", body.content_type)
        elif body is not None:
            request.data = json.dumps(body).encode()
            request.add_header("Content-Type", "application/json")
        try:
            timeout = READ_TIMEOUT if body is None and into is None else WRITE_TIMEOUT
            with self._opener.open(request, timeout=timeout) as response:
                return shutil.copyfileobj(response, into) if into else json.load(response)
        except HTTPError as error:
            raise self._refusal(error) from None
        except (OSError, HTTPException) as error:
            cause = clean_line(str(getattr(error, "reason", error)), 200)
            raise InputError(f"{self.url} cannot be reached ({cause}): check --site") from None
        except ValueError:
            raise self._not_an_arena() from None

    def _refusal(self, error: HTTPError) -> InputError:
        if error.code == HTTPStatus.UNAUTHORIZED:
            return WrongTokenError(f"the API token is refused: make one at {self.url}/account/")
        if elsewhere := error.headers.get("Location"):
            return InputError(f"{self.url} redirects to {quoted(elsewhere)}: give that as --site")
        try:
            return InputError(str(json.load(error)["detail"]))
        except (ValueError, LookupError, TypeError, OSError):
            return self._not_an_arena(f" (HTTP {error.code})")

    def _not_an_arena(self, detail: str = "") -> InputError:
        return NoSuchRouteError(f"{self.url} does not answer as a Card Arena{detail}: check --site")
