"""The referee's side of a shared core: uploaded bots are asked in turn, and blamed with care."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import TypeVar

import grpc

from arena.match.player import CallFailedError
from arena.match.referee import PlatformError
from arena.match.stopwatch import Stopwatch
from arena.messages import Message
from arena.sandbox.failures import RESERVATION_LOST, RunnerFailedError, failure_of, unpack
from arena.sandbox.proto import runner_pb2, runner_pb2_grpc
from arena.v1.bot_pb2 import DecideRequest, DecideResponse
from arena.wire.client.channel import Metadata
from arena.wire.client.uploaded import Decide

T = TypeVar("T")

SLOW = 0.02
"""Seconds after which a turn is worth the cost of pausing the other bots."""
PATIENCE = 20.0
"""Seconds for which a stalled runner is waited for, with the clocks stopped."""
LONGEST_RESTART = 600.0
"""The runner keeps the limit on a start. This only ends the wait for a frozen runner."""


class Core:
    """Whose turn it is. A trial and a match may follow each other, each in its own event loop."""

    def __init__(self) -> None:
        self._locks: dict[object, asyncio.Lock] = defaultdict(asyncio.Lock)

    def hold(self) -> asyncio.Lock:
        return self._locks[asyncio.get_running_loop()]


@dataclass
class Place:
    """One bot in a reservation."""

    core: Core
    metadata: Metadata = field(repr=False)
    has_containers: bool
    failure: Message | None


class Turns:
    """The `Sandbox` of `arena.wire.client.uploaded`."""

    def __init__(self, place: Place, channel: grpc.aio.Channel) -> None:
        self._place = place
        self._runner = runner_pb2_grpc.RunnerServiceStub(channel)
        self._stopwatch = Stopwatch()
        self._was_slow = False
        self._is_unanswered = False

    async def pulse(self) -> None:
        # Of the bots that share the runner, only the one that is being asked has a clock running.
        if self._is_unanswered:
            request, metadata = runner_pb2.PulseRequest(), self._place.metadata
            await _ours(self._runner.Pulse(request, metadata=metadata, timeout=PATIENCE))

    @asynccontextmanager
    async def turn(self, stopwatch: Stopwatch) -> AsyncIterator[None]:
        if self._place.failure:
            yield
            return
        self._stopwatch = stopwatch
        async with self._place.core.hold():
            await self._give_turn(pause_others=self._was_slow)
            answered = asyncio.Event()
            pausing = asyncio.create_task(self._pause_others_if_slow(answered))
            try:
                yield
                answered.set()
                await pausing
            finally:
                if not pausing.cancel() and not pausing.cancelled():
                    # Or asyncio would log an error that the turn's own has already told.
                    pausing.exception()
            if self._is_unanswered:
                # It ran out of time, which is its own fault only if nobody killed it.
                await self._examine()

    async def _pause_others_if_slow(self, answered: asyncio.Event) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(answered.wait(), SLOW)
        others_run, self._was_slow = not self._was_slow, not answered.is_set()
        if self._was_slow and others_run:
            with self._stopwatch.stopped():
                await self._give_turn(pause_others=True)

    async def _give_turn(self, *, pause_others: bool) -> None:
        request = runner_pb2.GiveTurnRequest(pause_others=pause_others)
        await _ours(self._runner.GiveTurn(request, metadata=self._place.metadata, timeout=PATIENCE))

    async def watch(self, decide: Decide, request: DecideRequest) -> DecideResponse:
        if self._place.failure:
            raise CallFailedError(self._place.failure)
        self._is_unanswered = True
        try:
            reply = await decide(request)
        except (CallFailedError, PlatformError) as error:
            await self._require_alive(getattr(error, "private_detail", ""))
            if isinstance(error, PlatformError):
                raise RunnerFailedError(RESERVATION_LOST()) from None
            raise
        # A bot that meets a limit often lives to report an error of its own about it.
        if errors := [answer.error for answer in reply.answers if answer.HasField("error")]:
            await self._require_alive(errors[0])
        self._is_unanswered = False
        return reply

    async def _require_alive(self, its_own_words: str) -> None:
        await self._examine()
        if self._place.failure:
            raise CallFailedError(self._place.failure, its_own_words)

    async def _examine(self) -> None:
        request, metadata = runner_pb2.ExamineRequest(), self._place.metadata
        with self._stopwatch.stopped():
            reply = await _ours(self._runner.Examine(request, metadata=metadata, timeout=PATIENCE))
        self._place.failure = unpack(reply.failure)
        self._is_unanswered = False

    async def forget(self) -> None:
        place = self._place
        if place.has_containers:
            async with place.core.hold():
                request, timeout = runner_pb2.RestartRequest(), LONGEST_RESTART
                call = self._runner.Restart(request, metadata=place.metadata, timeout=timeout)
                place.failure = unpack((await _ours(call)).failure)


async def _ours(call: Awaitable[T]) -> T:
    try:
        return await call
    except grpc.aio.AioRpcError as error:
        raise failure_of(error) from None
