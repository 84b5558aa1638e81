"""A built bot in the container of one seat, whichever protocol it speaks."""

import socket
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import ExitStack
from typing import IO

import grpc

from arena.match import reasons
from arena.messages import Message
from arena.sandbox import failures
from arena.sandbox.cache import Built
from arena.sandbox.containers import Containers, send_folder, supervised
from arena.sandbox.engine import wait_fairly
from arena.sandbox.failures import RunnerFailedError
from arena.sandbox.limits import Limits
from arena.sandbox.output import Output
from arena.sandbox.tunnel import Tunnel
from arena.v1 import bot_pb2

_SDK = ("python", "-P", "-m", "arena.cli.uploaded")


class BotStatusError(Exception):
    """The call failed, and as far as the runner can tell by now, the bot is to blame."""

    def __init__(self, status: grpc.StatusCode, details: str = "") -> None:
        super().__init__(status)
        self.status = status
        self.details = details


class Program(ABC):
    """`open` it, `start` it, and whatever happens, `close` it."""

    def __init__(self, built: Built, folder: IO[bytes], output: Output, limits: Limits) -> None:
        self.description = bot_pb2.DescribeResponse()
        self._built = built
        self._folder = folder
        self._output = output
        self._limits = limits
        self._resources = ExitStack()

    def open(self, containers: Containers, core: int) -> None:
        """Its container waits, and none of the bot's code runs yet."""
        self._engine = containers.engine
        manifest = self._built.manifest
        command = supervised(manifest.protocol, self._folder, manifest.run or _SDK)
        end = self._resources.enter_context(self._connect())
        self.container = self._resources.enter_context(
            containers.new(self._built.runtime.image_id, command, core, self._limits)
        )
        self._tunnel = Tunnel(self.container, end, self._limits)
        self._resources.callback(self._tunnel.close)
        self.container.start(self._output, self._tunnel.from_container)

    def start(self, is_wanted: Callable[[], bool]) -> Message | None:
        """Why it did not, if that is its own fault."""
        send_folder(self.container, self._folder)
        is_unpacked = False

        def is_settled(seconds: float) -> bool:
            nonlocal is_unpacked
            if not is_wanted():
                raise RunnerFailedError(failures.RESERVATION_LOST())
            if not is_unpacked and (is_unpacked := self.container.has_unpacked(seconds)):
                self._begin()
            return is_unpacked and (self.container.has_closed or self._has_answered(seconds))

        if not wait_fairly(self._engine, is_settled, self._limits.start_seconds):
            self.container.stop(reasons.OVERTIME(seconds=self._limits.start_seconds))
        fault = self._fault_at_start()
        return fault and reasons.DID_NOT_START(fault=fault)

    def close(self) -> None:
        self._resources.close()

    @abstractmethod
    def decide(
        self, request: bot_pb2.DecideRequest, context: grpc.ServicerContext
    ) -> bot_pb2.DecideResponse:
        """Raises `BotStatusError`."""

    @abstractmethod
    def finish(self, request: bot_pb2.FinishRequest) -> None: ...

    @abstractmethod
    def _connect(self) -> socket.socket:
        """The socket that is to be joined to the container."""

    @abstractmethod
    def _begin(self) -> None:
        """The folder is unpacked, so what is sent from now on reaches the bot."""

    @abstractmethod
    def _has_answered(self, seconds: float) -> bool: ...

    @abstractmethod
    def _fault_at_start(self) -> Message | None:
        """If there is none, this sets the description."""
