"""Deciding which addresses may be dialled on a stranger's word.

A name is resolved once, every address is vetted, and only those addresses are dialled: gRPC never
sees the stranger's text, and a second look-up cannot point somewhere else.
"""

import socket
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

from arena.messages import Phrase
from arena.wire.client.endpoint import Endpoint, EndpointError

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network
Resolver = Callable[[str], Sequence[Address]]

LOOPBACK: tuple[Network, ...] = (IPv4Network("127.0.0.0/8"), IPv6Network("::1/128"))
ANYWHERE: tuple[Network, ...] = (IPv4Network("0.0.0.0/0"), IPv6Network("::/0"))

_NAT64 = IPv6Network("64:ff9b::/96")
_GLOBAL_UNICAST = IPv6Network("2000::/3")
# Some versions of Python take most of this block for global.
_PROTOCOL_ASSIGNMENTS = IPv4Network("192.0.0.0/24")

_UNKNOWN_HOST = Phrase("unknown-host", "no address is known for %(host)s: check its spelling")
_NOT_PUBLIC = Phrase(
    "host-not-public",
    "%(host)s is not a public address: dial out with arena bot connect, or ask the organiser to"
    " add its network to ARENA_ALLOW_NETWORKS",
)


@dataclass(frozen=True)
class VettedEndpoint:
    endpoint: Endpoint
    addresses: tuple[Address, ...]

    @property
    def target(self) -> str:
        """A gRPC target holds one family of addresses, and IPv4 is the likelier to be routed."""
        port = self.endpoint.port
        if ipv4 := [f"{address}:{port}" for address in self.addresses if address.version == 4]:
            return "ipv4:" + ",".join(ipv4)
        return "ipv6:" + ",".join(f"[{address}]:{port}" for address in self.addresses)


def system_resolver(host: str) -> list[Address]:
    try:
        records = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        return []
    return [ip_address(record[4][0]) for record in records]


def vet(
    endpoint: Endpoint, allowed: Sequence[Network], resolve: Resolver = system_resolver
) -> VettedEndpoint:
    """Every address of the endpoint must be public, or in one of the `allowed` networks."""
    addresses = tuple(dict.fromkeys(resolve(endpoint.host)))
    if not addresses:
        raise EndpointError(_UNKNOWN_HOST(host=endpoint.host))
    for address in map(_unwrapped, addresses):
        if not _is_public(address) and not any(address in network for network in allowed):
            raise EndpointError(_NOT_PUBLIC(host=endpoint.host))
    return VettedEndpoint(endpoint, addresses)


def _unwrapped(address: Address) -> Address:
    """The IPv4 address that an IPv6 address leads to, if it does."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address


def _is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        return address.is_global and address in _GLOBAL_UNICAST
    return address.is_global and not address.is_multicast and address not in _PROTOCOL_ASSIGNMENTS
