"""What the gateway serves: `GatewayService` to the bots, and `BotService` to the workers."""

import asyncio
from collections.abc import AsyncIterator
from functools import lru_cache, partial
from typing import Any, NoReturn

import grpc
from django.utils.crypto import constant_time_compare

from arena.match.contestant import MAX_NOTE_BYTES
from arena.match.stopwatch import running_stopwatch
from arena.text import clean
from arena.v1 import bot_pb2, bot_pb2_grpc, gateway_pb2_grpc
from arena.v1.gateway_pb2 import DialRequest, DialResponse
from arena.wire.client import describe, relay
from arena.wire.client.channel import MAX_MESSAGE_BYTES
from webui.leagues.bots.dial_out import workers_secret
from workers.gateway.connection import Connection, ConnectionClosedError
from workers.gateway.registry import DatabaseDownError, Registry

Context = grpc.aio.ServicerContext[Any, Any]
Status = grpc.StatusCode

_FAILURES = {status.value[0]: status for status in Status if status is not Status.OK}


class ForBots(gateway_pb2_grpc.GatewayServiceServicer):
    def __init__(self, registry: Registry) -> None:
        self._registry = registry

    async def Dial(
        self, request_iterator: AsyncIterator[DialRequest], context: Context
    ) -> AsyncIterator[DialResponse]:
        try:
            bot = await self._registry.identify(_bearer(context))
        except DatabaseDownError:
            await context.abort(Status.UNAVAILABLE, "the site's database is down")
        if bot is None:
            reason = await self._registry.why_refused(_bearer(context))
            await context.abort(Status.UNAUTHENTICATED, reason)
        connection = self._registry.connect(bot)
        listening = asyncio.create_task(connection.listen(request_iterator))
        admitting = asyncio.create_task(self._registry.admit(bot, connection))

        def hang_up(_: object) -> None:
            listening.cancel()
            admitting.cancel()
            self._registry.disconnect(bot, connection)

        # A `finally` would not do: gRPC abandons a generator whose stream breaks.
        context.add_done_callback(hang_up)  # type: ignore[arg-type]
        while message := await connection.next_to_send():
            yield message
        assert connection.ending is not None
        await context.abort(*connection.ending)


class ForWorkers(bot_pb2_grpc.BotServiceServicer):
    """`arena.wire.client.relay` says what each status means to the caller."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._secret_for = lru_cache(4096)(partial(workers_secret, registry.address))

    async def Describe(
        self, request: bot_pb2.DescribeRequest, context: Context
    ) -> bot_pb2.DescribeResponse:
        async with running_stopwatch() as stopwatch:
            asking = self._relay(DialResponse(describe=request), context)
            try:
                return (await stopwatch.within(describe.TIMEOUT, asking)).describe
            except TimeoutError:
                await _blame_the_bot(context, Status.DEADLINE_EXCEEDED, "it did not answer")

    async def Decide(
        self, request: bot_pb2.DecideRequest, context: Context
    ) -> bot_pb2.DecideResponse:
        return (await self._relay(DialResponse(decide=request), context)).decide

    async def Finish(
        self, request: bot_pb2.FinishRequest, context: Context
    ) -> bot_pb2.FinishResponse:
        return (await self._relay(DialResponse(finish=request), context)).finish

    async def _relay(self, call: DialResponse, context: Context) -> DialRequest:
        connection = await self._connection_for(context)
        try:
            reply = await connection.call(call)
        except ConnectionClosedError:
            await context.abort(relay.ABSENT, "the bot is not connected")
        if reply.HasField("failure"):
            status = _FAILURES.get(reply.failure.code, Status.UNKNOWN)
            await _blame_the_bot(context, status, clean(reply.failure.details, MAX_NOTE_BYTES))
        if reply.WhichOneof("reply") != call.WhichOneof("kind"):
            await _blame_the_bot(context, Status.INTERNAL, "the reply was of the wrong kind")
        # A message can grow when it is encoded again, and the worker would blame us for its size.
        if reply.ByteSize() > MAX_MESSAGE_BYTES:
            await _blame_the_bot(context, Status.RESOURCE_EXHAUSTED, "the reply was too large")
        return reply

    async def _connection_for(self, context: Context) -> Connection:
        bot_id = _header(context, relay.BOT_HEADER)
        if not constant_time_compare(_bearer(context), self._secret_for(bot_id)):
            await context.abort(Status.UNAUTHENTICATED, "this port is for the site's workers")
        connection = self._registry.connections.get(int(bot_id))
        if connection is None:
            await context.abort(Status.UNAVAILABLE, "the bot dialled a gateway that has stopped")
        return connection


async def _blame_the_bot(context: Context, status: Status, details: str) -> NoReturn:
    await context.abort(status, details, (relay.FROM_THE_BOT,))


def _header(context: Context, name: str) -> str:
    return next(
        (str(value) for key, value in context.invocation_metadata() or () if key == name), ""
    )


def _bearer(context: Context) -> str:
    return _header(context, "authorization").removeprefix("Bearer ")
