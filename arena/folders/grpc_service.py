"""`BotService` for a program that serves it too, on a port of this machine that we choose."""

import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from subprocess import TimeoutExpired

import grpc

from arena.errors import InputError
from arena.folders.lines_service import died_unanswered
from arena.processes.child import Child, how_it_ended
from arena.sdk.answering import Answers
from arena.sdk.forwarding import call_for
from arena.sdk.service import Service, failed
from arena.v1 import bot_pb2, bot_pb2_grpc
from arena.wire.client.channel import Route
from arena.wire.client.endpoint import Endpoint
from arena.wire.client.remote import FINISH_TIMEOUT
from arena.wire.client.vetting import LOOPBACK, vet
from arena.wire.ports import free_port

START_TIMEOUT = 60
_HOST = "127.0.0.1"
_POLL = 0.05
_ENDING = 0.5
"""Seconds from when a program's port closes to when it has an exit code."""


class GrpcService(Service):
    def __init__(
        self,
        start: Callable[[Mapping[str, str]], Child],
        name: str,
        overrides: bot_pb2.DescribeResponse,
        secret: str = "",
    ) -> None:
        """`start` takes variables for its environment. `name` serves if it gives none itself."""
        port = free_port(_HOST)
        self._start = partial(start, {"HOST": _HOST, "PORT": str(port)})
        self._stub = bot_pb2_grpc.BotServiceStub(Route(vet(Endpoint(_HOST, port), LOOPBACK)).open())
        self._restarting = threading.Lock()
        self._child = self._start()
        try:
            description = self._first_description(name)
        except InputError:
            self._child.kill()
            raise
        description.name = description.name or name
        # Or merging would join the lists.
        for field, _ in overrides.ListFields():
            description.ClearField(field.name)  # type: ignore[arg-type]
        description.MergeFrom(overrides)
        super().__init__(description, secret)

    def _first_description(self, name: str) -> bot_pb2.DescribeResponse:
        given_up_at = time.monotonic() + START_TIMEOUT
        cure = "it must serve arena.v1.BotService at the HOST and PORT in its environment"
        while time.monotonic() < given_up_at:
            if (code := self._child.process.poll()) is not None:
                raise InputError(f"{name} {how_it_ended(code)} before it listened: {cure}")
            try:
                return self._stub.Describe(bot_pb2.DescribeRequest(), timeout=START_TIMEOUT)
            except grpc.RpcError as error:
                if error.code() is not grpc.StatusCode.UNAVAILABLE:
                    status = error.code().name
                    raise InputError(f"{name} answered Describe with {status}: {cure}") from None
            time.sleep(_POLL)
        raise InputError(f"{name} did not listen within {START_TIMEOUT} s: {cure}")

    def _answers(self, request: bot_pb2.DecideRequest, context: grpc.ServicerContext) -> Answers:
        child = self._running_child()
        try:
            return list(call_for(context, self._stub.Decide, request).answers)
        except grpc.FutureCancelledError:
            return []
        except grpc.RpcError as error:
            status, details = error.code(), error.details() or ""
        if status is grpc.StatusCode.UNAVAILABLE:
            with suppress(TimeoutExpired):
                child.process.wait(_ENDING)
        if (code := child.process.poll()) is None:
            context.abort(status, details)
        text = f"{self.description.name} {died_unanswered(code)}"
        return [failed(decision, text) for decision in request.decisions]

    def _running_child(self) -> Child:
        """Until a new one listens, calls fail as UNAVAILABLE, which the referee repeats."""
        with self._restarting:
            if self._child.process.poll() is not None:
                self._child.kill()
                self._child = self._start()
            return self._child

    def Finish(
        self, request: bot_pb2.FinishRequest, context: grpc.ServicerContext
    ) -> bot_pb2.FinishResponse:
        reply = super().Finish(request, context)
        with suppress(grpc.RpcError):
            self._stub.Finish(request, FINISH_TIMEOUT)
        return reply
