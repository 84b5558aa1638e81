"""A bot that speaks `lines` on its container's streams."""

import logging
import socket
from contextvars import ContextVar
from typing import IO, cast

import grpc

from arena.errors import InputError
from arena.folders.conversation import Streams
from arena.folders.lines_service import LinesService
from arena.match import reasons
from arena.messages import Message
from arena.sandbox.output import Output
from arena.sandbox.program import BotStatusError, Program
from arena.sdk.label import LABEL_LENGTH
from arena.v1 import bot_pb2

_being_asked: ContextVar[Output] = ContextVar("being_asked")


class _ToTheBotsOutput(logging.Filter):
    """The kit logs what is wrong with a program. That is for its owners, not for our log."""

    def filter(self, record: logging.LogRecord) -> bool:
        if (output := _being_asked.get(None)) is not None:
            output.add(f"{record.getMessage()}\n".encode(errors="replace"))
        return output is None


for _name in ("arena.folders.lines_service", "arena.sdk.service"):
    logging.getLogger(_name).addFilter(_ToTheBotsOutput())


class LinesProgram(Program):
    def _connect(self) -> socket.socket:
        end, self._socket = socket.socketpair()
        self._resources.enter_context(self._socket)
        return end

    def _begin(self) -> None:
        manifest = self._built.manifest
        self.description = bot_pb2.DescribeResponse(
            name=manifest.name or "bot",
            label=self._built.sha256[:LABEL_LENGTH],
            games=manifest.games,
            table_sizes=manifest.table_sizes,
        )
        self._has_started = False
        self._service = LinesService(self._streams, self.description)
        self._resources.callback(self._service.close)
        self._tunnel.open()

    def _streams(self) -> Streams:
        if self._has_started:
            raise InputError("an uploaded bot is started once for each match")
        self._has_started = True
        return Streams(
            stdin=cast(IO[bytes], self._socket.makefile("wb", buffering=0)),
            stdout=cast(IO[bytes], self._socket.makefile("rb", buffering=0)),
            exit_code=lambda: self.container.exit_code,
            kill=self._give_up,
        )

    def _give_up(self) -> None:
        self.container.stop(reasons.BROKE_LINES())
        self._tunnel.close()

    def _has_answered(self, seconds: float) -> bool:
        """The protocol has no greeting, so a program that has not ended has started."""
        return True

    def _fault_at_start(self) -> Message | None:
        return self.container.examine()

    def decide(
        self, request: bot_pb2.DecideRequest, context: grpc.ServicerContext
    ) -> bot_pb2.DecideResponse:
        if self.container.has_closed:
            raise BotStatusError(grpc.StatusCode.ABORTED)
        self._tunnel.expect_reply()
        asked = _being_asked.set(self._output)
        try:
            return self._service.Decide(request, context)
        finally:
            _being_asked.reset(asked)

    def finish(self, request: bot_pb2.FinishRequest) -> None:
        """The protocol tells no results."""
