"""Opening a gRPC channel to a bot."""

from dataclasses import dataclass, field

import grpc

from arena.messages import Phrase
from arena.wire.client.vetting import VettedEndpoint

MAX_MESSAGE_BYTES = 2**20
HOUSE_BOT_HEADER = "arena-house-bot"
"""Names the bot that a call is for, where all the house bots share an address."""
HOUSE_SEED_HEADER = "arena-house-seed"
"""Has a house bot draw all its luck from this, and do a fixed amount of work."""

_THE_BOT = Phrase("the-bot", "the bot")

Metadata = tuple[tuple[str, str], ...]


def bearer(secret: str) -> tuple[str, str]:
    return "authorization", f"Bearer {secret}"


@dataclass(frozen=True)
class Route:
    """Where a bot is, and the headers to send it."""

    vetted: VettedEndpoint
    metadata: Metadata = field(default=(), repr=False)
    relayed: bool = False
    """Whether the address is that of a gateway of ours, which the bot has dialled."""
    proxy: str = field(default="", repr=False)
    """Only for an author's own connection to a gateway. It is given the name, not an address."""

    @property
    def name(self) -> str:
        """For a message's gap. A gateway's address would mean nothing to the bot's author."""
        return _THE_BOT() if self.relayed else str(self.vetted.endpoint)

    def __str__(self) -> str:
        return str(self.name)

    def open(self, *more_options: tuple[str, int]) -> grpc.Channel:
        options = [*self._options, *more_options]
        if self.vetted.endpoint.tls:
            return grpc.secure_channel(self._target, grpc.ssl_channel_credentials(), options)
        return grpc.insecure_channel(self._target, options)

    def open_async(self) -> grpc.aio.Channel:
        if self.vetted.endpoint.tls:
            credentials = grpc.ssl_channel_credentials()
            return grpc.aio.secure_channel(self._target, credentials, self._options)
        return grpc.aio.insecure_channel(self._target, self._options)

    @property
    def _target(self) -> str:
        return f"dns:///{self.vetted.endpoint.authority}" if self.proxy else self.vetted.target

    @property
    def _options(self) -> list[tuple[str, int | str]]:
        return [
            # We dial an address, but TLS and virtual hosts need the name.
            ("grpc.default_authority", self.vetted.endpoint.authority),
            # A proxy would resolve the name again, past our vetting.
            ("grpc.http_proxy", self.proxy) if self.proxy else ("grpc.enable_http_proxy", 0),
            ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
            # A bot that comes back must be noticed at once, because its clock is running.
            ("grpc.use_local_subchannel_pool", 1),
            ("grpc.initial_reconnect_backoff_ms", 100),
            ("grpc.max_reconnect_backoff_ms", 250),
        ]
