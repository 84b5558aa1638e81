"""Telling a bot that has gone silent from a worker that has lost its own network."""

import asyncio
from urllib.parse import urlsplit

from django.conf import settings

from arena.match.record import FaultKind, Header
from arena.wire.client.endpoint import THIS_MACHINE

LOOK_EVERY, PATIENCE = 1.0, 0.9
_SILENCES = (FaultKind.TIMEOUT, FaultKind.CONNECTION_LOST)


class Uplink:
    """The way to the broker's host, during one match."""

    def __init__(self) -> None:
        self._was_cut = False

    async def watch(self) -> None:
        broker = urlsplit(settings.BROKER_URL)
        while broker.hostname and broker.hostname not in THIS_MACHINE:
            await asyncio.sleep(LOOK_EVERY)
            try:
                async with asyncio.timeout(PATIENCE):
                    _, writer = await asyncio.open_connection(broker.hostname, broker.port or 6379)
                writer.close()
            except ConnectionRefusedError:
                pass  # The broker is down, but its host has answered.
            except OSError:
                self._was_cut = True

    def spoilt(self, header: Header) -> bool:
        faults = (fault for result in header.results for fault in result.faults)
        return self._was_cut and any(fault.kind in _SILENCES for fault in faults)
