"""One entrant in play: a program for each of its seats."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import IO, TypeVar

import grpc

from arena.games.game import Seating
from arena.messages import Message
from arena.sandbox.cache import Built
from arena.sandbox.grpc_program import GrpcProgram
from arena.sandbox.limits import Limits
from arena.sandbox.lines_program import LinesProgram
from arena.sandbox.output import Output
from arena.sandbox.program import BotStatusError, Program
from arena.v1 import bot_pb2
from arena.wire.client.channel import MAX_MESSAGE_BYTES

T = TypeVar("T")


def at_once(work: Callable[[T], object], items: Iterable[T]) -> None:
    """For calls to the engine, which mostly wait. All have ended when this returns or raises."""
    with ThreadPoolExecutor(max_workers=8) as threads:
        list(threads.map(work, items))


class RunningBot:
    def __init__(
        self, built: Built, folder: IO[bytes], seating: Seating, limits: Limits, output: Output
    ) -> None:
        self.output = output
        self.programs: list[Program] = []
        self.failure: Message | None = None
        self._sides = seating.sides
        self._seats = seating.seats // seating.sides
        kind = LinesProgram if built.manifest.protocol == "lines" else GrpcProgram
        self._new_program = partial(kind, built, folder, output, limits)

    def renew(self) -> None:
        """Its programs are then to be opened and started."""
        self.close()
        self.failure = None
        self.programs = [self._new_program() for _ in range(self._seats)]

    def close(self) -> None:
        programs, self.programs = self.programs, []
        at_once(Program.close, programs)

    def fail(self, failure: Message) -> None:
        self.failure = failure
        self.close()

    def resume(self) -> None:
        for program in self.programs:
            program.container.resume()

    def examine(self) -> Message | None:
        for program in self.programs:
            if failure := program.container.examine():
                self.fail(failure)
                break
        return self.failure

    def describe(self) -> bot_pb2.DescribeResponse:
        """What it said at its start, without what only an endpoint has a say in."""
        description = bot_pb2.DescribeResponse()
        description.CopyFrom(self._running()[0].description)
        description.draining, description.claim_code = False, ""
        description.DiscardUnknownFields()
        return description

    def decide(
        self, request: bot_pb2.DecideRequest, context: grpc.ServicerContext
    ) -> bot_pb2.DecideResponse:
        programs = self._running()
        if len(programs) == 1:
            reply = programs[0].decide(request, context)
        else:
            reply = self._ask_partners(programs, request, context)
        # The worker would refuse it in a way that looks like a failure of ours.
        if reply.ByteSize() > MAX_MESSAGE_BYTES:
            raise BotStatusError(grpc.StatusCode.RESOURCE_EXHAUSTED)
        return reply

    def _ask_partners(
        self, programs: list[Program], request: bot_pb2.DecideRequest, context: grpc.ServicerContext
    ) -> bot_pb2.DecideResponse:
        """In any one game, each is asked about its own seat alone."""
        reply, decisions = bot_pb2.DecideResponse(), request.decisions[:]
        deadline, unasked = time.monotonic() + request.time_allowed_ms / 1000, len(decisions)
        for index, program in enumerate(programs):
            if own := [each for each in decisions if each.seat // self._sides == index]:
                share = max(0.0, deadline - time.monotonic()) * len(own) / unasked
                part = bot_pb2.DecideRequest()
                part.CopyFrom(request)
                part.ClearField("decisions")
                part.decisions.extend(own)
                part.time_allowed_ms = round(1000 * share)
                reply.MergeFrom(program.decide(part, context))
                unasked -= len(own)
        return reply

    def _running(self) -> list[Program]:
        if not (programs := self.programs):
            raise BotStatusError(grpc.StatusCode.ABORTED)
        return programs
