"""What calling an uploaded bot adds to calling any other. `arena.sandbox` provides it."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from arena.match.stopwatch import Stopwatch
from arena.v1.bot_pb2 import DecideRequest, DecideResponse

Decide = Callable[[DecideRequest], Awaitable[DecideResponse]]


class Sandbox(Protocol):
    """One bot's containers. Each method raises `PlatformError` if their runner has failed."""

    async def pulse(self) -> None:
        """A round trip to the runner and its engine."""

    def turn(self, stopwatch: Stopwatch) -> AbstractAsyncContextManager[None]:
        """The match's core is this bot's while it lasts."""

    async def watch(self, decide: Decide, request: DecideRequest) -> DecideResponse:
        """Within a turn. Raises `CallFailedError` if the bot has ended or has passed a limit."""

    async def forget(self) -> None:
        """Replace the containers with new ones."""
