"""One bot's stream, and the calls that wait on it."""

import asyncio
from collections.abc import AsyncIterable
from itertools import count

import grpc
from google.protobuf.message import DecodeError

from arena.v1.gateway_pb2 import Cancel, DialRequest, DialResponse

BACKLOG = 256
"""How many messages may wait for a bot that does not read them."""


class ConnectionClosedError(Exception):
    pass


class Connection:
    """Call ids mean nothing outside their own connection, so no bot can answer for another."""

    def __init__(self, token: str) -> None:
        self.token = token
        self.is_registered = False
        """Whether the database has been told that the bot is here."""
        self.last_heard: int | None = None
        """A hash of its last description."""
        self.ending: tuple[grpc.StatusCode, str] | None = None
        self._ids = count(1)
        self._waiting: dict[int, asyncio.Future[DialRequest | None]] = {}
        self._outbox: asyncio.Queue[DialResponse | None] = asyncio.Queue()

    async def call(self, message: DialResponse) -> DialRequest:
        if self.ending:
            raise ConnectionClosedError
        call_id = message.call_id = next(self._ids)
        waiter = self._waiting[call_id] = asyncio.Future[DialRequest | None]()
        self.send(message)
        try:
            reply = await waiter
        except asyncio.CancelledError:
            self.send(DialResponse(call_id=call_id, cancel=Cancel()))
            raise
        finally:
            del self._waiting[call_id]
        if reply is None:
            raise ConnectionClosedError
        return reply

    def send(self, message: DialResponse) -> None:
        if self._outbox.qsize() >= BACKLOG:
            self.close(grpc.StatusCode.RESOURCE_EXHAUSTED, "the bot does not read its calls")
        else:
            self._outbox.put_nowait(message)

    async def next_to_send(self) -> DialResponse | None:
        """None once the connection is closed."""
        return None if self.ending else await self._outbox.get()

    async def listen(self, replies: AsyncIterable[DialRequest]) -> None:
        try:
            async for reply in replies:
                waiter = self._waiting.get(reply.call_id)
                if waiter and not waiter.done():
                    waiter.set_result(reply)
        except DecodeError:
            self.close(grpc.StatusCode.INVALID_ARGUMENT, "a message was not a DialRequest")
        finally:
            self.close()

    def close(
        self, status: grpc.StatusCode = grpc.StatusCode.UNAVAILABLE, reason: str = "dial again"
    ) -> None:
        if self.ending:
            return
        self.ending = status, reason
        self._outbox.put_nowait(None)
        for waiter in self._waiting.values():
            if not waiter.done():
                waiter.set_result(None)
