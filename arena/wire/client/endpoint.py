"""Reading the address of a bot, as people write it."""

import re
from dataclasses import dataclass
from ipaddress import IPv6Address

from arena.errors import InputError
from arena.messages import Phrase, Value
from arena.text import quoted

MAX_LENGTH = 280
THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
_LONGEST_HOST = 254
"""DNS's limit, with a final dot. A name grows when it is written in ASCII."""

_SCHEMES_WITH_TLS = {"grpc": False, "http": False, "grpcs": True, "https": True}
_ENDPOINT = re.compile(
    r"(?:(?P<scheme>[a-z][a-z0-9+.-]*)://)?"
    r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[^\[\]:/@?#,%\\]+?))"
    r"(?: ?: ?(?P<port>[0-9]+))?/*"
)
_HOST_NAME = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*\.?")

_TOO_LONG = Phrase(
    "endpoint-too-long",
    "the endpoint %(endpoint)s is too long: the limit is %(longest)s characters",
)
_MALFORMED = Phrase(
    "endpoint-malformed",
    "the endpoint %(endpoint)s is not a host and a port: write bots.example.org:50051 or "
    "[::1]:50051",
)
_UNKNOWN_SCHEME = Phrase(
    "endpoint-unknown-scheme",
    "the endpoint %(endpoint)s has an unknown scheme: leave it out, or write grpcs:// for TLS",
)
_NO_PORT = Phrase(
    "endpoint-no-port", "the endpoint %(endpoint)s has no port: add it, as in %(example)s"
)
_NO_HOST = Phrase(
    "endpoint-no-host", "the endpoint %(endpoint)s is only a port: add the host, as in %(example)s"
)
_IMPOSSIBLE_PORT = Phrase(
    "endpoint-impossible-port",
    "the endpoint %(endpoint)s has an impossible port: ports run from 1 to 65535",
)


class EndpointError(InputError):
    """An endpoint that we cannot, or will not, dial."""


@dataclass(frozen=True)
class Endpoint:
    host: str
    port: int
    tls: bool = False

    @property
    def authority(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def __str__(self) -> str:
        return f"grpcs://{self.authority}" if self.tls else self.authority


def parse_endpoint(text: str) -> Endpoint:
    def refusal(phrase: Phrase, **params: Value) -> EndpointError:
        return EndpointError(phrase(endpoint=quoted(text), **params))

    if len(text) > MAX_LENGTH:
        raise refusal(_TOO_LONG, longest=MAX_LENGTH)
    if re.fullmatch(r":?[0-9]{1,5}", text.strip()):
        raise refusal(_NO_HOST, example=f"localhost:{text.strip().lstrip(':')}")
    found = _ENDPOINT.fullmatch(text.strip().lower())
    host = _host(found["ipv6"], found["name"]) if found else None
    if not found or not host:
        raise refusal(_MALFORMED)
    tls = _SCHEMES_WITH_TLS.get(found["scheme"] or "grpc")
    if tls is None:
        raise refusal(_UNKNOWN_SCHEME)
    if not found["port"] and not tls:
        raise refusal(_NO_PORT, example=str(Endpoint(host, 50051)))
    port = int(found["port"] or 443)
    if not 1 <= port <= 65535:
        raise refusal(_IMPOSSIBLE_PORT)
    return Endpoint(host, port, tls)


def _host(ipv6: str | None, name: str) -> str | None:
    try:
        if ipv6:
            return str(IPv6Address(ipv6))
        ascii_name = name.encode("idna").decode()
    except ValueError:
        return None
    is_host = len(ascii_name) <= _LONGEST_HOST and _HOST_NAME.fullmatch(ascii_name)
    return ascii_name if is_host else None
