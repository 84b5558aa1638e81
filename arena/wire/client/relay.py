"""Calling a bot through a gateway, and telling the gateway's failures from the bot's.

The gateway marks each status that it passes on, so a bot cannot pose as a broken gateway to get
a new deal. Of the unmarked statuses one says that the bot is absent; all others are our failures.
"""

from collections.abc import Callable, Iterable

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from arena.match.referee import PlatformError
from arena.match.stopwatch import PULSE_EVERY, Pulse

BOT_HEADER = "arena-bot"
FROM_THE_BOT = ("arena-status-from", "bot")
ABSENT = grpc.StatusCode.NOT_FOUND

PATIENCE = 3.0
"""Seconds for which a stalled gateway is waited for. This is less than `PING_TIMEOUT`, so a match
is dealt again before the stall can have cost a bot its connection."""
PING_EVERY, PING_TIMEOUT = 2.0, 4.0
"""Together less than the usual bank, so a closed laptop counts as disconnected, not as slow."""


def is_from_the_bot(trailers: Iterable[object] | None) -> bool:
    return any(trailer == FROM_THE_BOT for trailer in trailers or ())


def gateway_failure(status: grpc.StatusCode) -> PlatformError:
    return PlatformError(f"the gateway failed, with the status {status.name}")


def pulse_of(channel: grpc.aio.Channel, silence: Callable[[], float]) -> Pulse:
    """`silence` gives the seconds since the last reply, which shows as much as a pulse."""
    check = health_pb2_grpc.HealthStub(channel).Check  # type: ignore[attr-defined]

    async def pulse() -> None:
        if silence() < PULSE_EVERY:
            return
        try:
            await check(health_pb2.HealthCheckRequest(), timeout=PATIENCE)
        except grpc.aio.AioRpcError as error:
            raise gateway_failure(error.code()) from None

    return pulse
