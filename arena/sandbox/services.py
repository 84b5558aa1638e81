"""What the runner serves: `RunnerService`, and `BotService` for each bot in play."""

import hmac
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

import grpc

from arena.games.game import Seating
from arena.match import reasons
from arena.match.contestant import MAX_NOTE_BYTES
from arena.sandbox import failures, headers
from arena.sandbox.building import RefusedError
from arena.sandbox.cache import Built, disk_failures
from arena.sandbox.engine import ping
from arena.sandbox.failures import RunnerBusyError, RunnerFailedError, pack
from arena.sandbox.host import Host
from arena.sandbox.limits import MB
from arena.sandbox.program import BotStatusError
from arena.sandbox.proto import runner_pb2 as pb
from arena.sandbox.proto import runner_pb2_grpc
from arena.sandbox.running_bot import RunningBot
from arena.sandbox.shared_core import SharedCore
from arena.text import clean
from arena.v1 import bot_pb2, bot_pb2_grpc
from arena.wire.client import relay
from arena.wire.client.channel import bearer

Context = grpc.ServicerContext


class _Service:
    def __init__(self, host: Host, secret: str) -> None:
        self._host = host
        self._secret = secret

    @contextmanager
    def _serving(self, context: Context) -> Iterator[None]:
        """Admits the caller, and gives each failure the status that says whose it is."""
        key, expected = bearer(self._secret)
        if not hmac.compare_digest(_header(context, key).encode(), expected.encode()):
            context.abort(grpc.StatusCode.UNAUTHENTICATED, "the runner needs its secret")
        try:
            with disk_failures():
                yield
        except BotStatusError as error:
            context.set_trailing_metadata((relay.FROM_THE_BOT,))
            context.abort(error.status, clean(error.details, MAX_NOTE_BYTES))
        except RunnerBusyError as error:
            context.abort(grpc.StatusCode.RESOURCE_EXHAUSTED, pack(error.message))
        except RunnerFailedError as error:
            context.abort(grpc.StatusCode.FAILED_PRECONDITION, pack(error.message))

    @contextmanager
    def _serving_bot(self, context: Context) -> Iterator[tuple[SharedCore, RunningBot]]:
        with self._serving(context):
            match = self._host.matches.get(_header(context, headers.RESERVATION))
            bots = {str(index): bot for index, bot in enumerate(match.bots if match else ())}
            if not match or not (bot := bots.get(_header(context, headers.BOT))):
                raise RunnerFailedError(failures.RESERVATION_LOST())
            yield match.core, bot
            # A match that ends under a call leaves its bots looking dead, which is not their doing.
            if match.id not in self._host.matches:
                raise RunnerFailedError(failures.RESERVATION_LOST())


def _header(context: Context, name: str) -> str:
    return str(dict(context.invocation_metadata()).get(name, ""))


class ForWorkers(_Service, runner_pb2_grpc.RunnerServiceServicer):
    def Describe(self, request: pb.DescribeRequest, context: Context) -> pb.DescribeResponse:
        with self._serving(context):
            self._host.require_health()
            return pb.DescribeResponse(
                runtimes=[
                    pb.Runtime(name=each.name, image_id=each.image_id, holds=each.holds)
                    for each in self._host.runtimes.values()
                ],
                name=self._host.containers.owner,
                limits=asdict(self._host.limits),
                cores=self._host.capacity.cores,
            )

    def Build(
        self, request_iterator: Iterator[pb.BuildRequest], context: Context
    ) -> pb.BuildResponse:
        with self._serving(context):
            try:
                built = self._built(request_iterator, context)
            except RefusedError as refusal:
                return pb.BuildResponse(failure=pack(refusal.reason), output=refusal.output)
            if built is None:
                return pb.BuildResponse(needs_source=True)
            return pb.BuildResponse(
                failure=pack(built.failure),
                output=built.output,
                runtime=built.runtime.name,
                image_id=built.runtime.image_id,
            )

    def _built(self, parts: Iterator[pb.BuildRequest], context: Context) -> Built | None:
        host, sha256 = self._host, next(parts, pb.BuildRequest()).sha256
        if built := host.cache.find(sha256, host.runtimes.values()):
            return built
        with host.cache.scratch() as source:
            for part in parts:
                source.write(part.source)
                if source.tell() > host.limits.folder_mb * MB:
                    raise RefusedError(reasons.FOLDER_FULL(megabytes=host.limits.folder_mb))
            return host.builder.build(sha256, source, context.is_active) if source.tell() else None

    def Reserve(self, request: pb.ReserveRequest, context: Context) -> Iterator[pb.ReserveResponse]:
        ended, seating = threading.Event(), Seating(request.seats, request.teams)
        if not context.add_callback(ended.set):
            return
        with (
            self._serving(context),
            self._host.match(request.sha256, seating, context.is_active) as match,
        ):
            not_started = [pack(bot.failure if bot else None) for bot in match.bots]
            yield pb.ReserveResponse(reservation=match.id, failures=not_started)
            ended.wait()

    def Pulse(self, request: pb.PulseRequest, context: Context) -> pb.PulseResponse:
        with self._serving_bot(context):
            ping(self._host.engine)
            return pb.PulseResponse()

    def GiveTurn(self, request: pb.GiveTurnRequest, context: Context) -> pb.GiveTurnResponse:
        with self._serving_bot(context) as (core, bot):
            core.give_turn(bot, pause_others=request.pause_others)
            return pb.GiveTurnResponse()

    def Examine(self, request: pb.ExamineRequest, context: Context) -> pb.ExamineResponse:
        with self._serving_bot(context) as (core, bot):
            return pb.ExamineResponse(failure=pack(core.examine(bot)))

    def ReadOutput(self, request: pb.ReadOutputRequest, context: Context) -> pb.ReadOutputResponse:
        with self._serving_bot(context) as (_, bot):
            return pb.ReadOutputResponse(output=str(bot.output))

    def Restart(self, request: pb.RestartRequest, context: Context) -> pb.RestartResponse:
        with self._serving_bot(context) as (core, bot):
            core.start([bot])
            return pb.RestartResponse(failure=pack(bot.failure))


class ForReferees(_Service, bot_pb2_grpc.BotServiceServicer):
    """As at a gateway, a status that is the bot's own is marked."""

    def Describe(
        self, request: bot_pb2.DescribeRequest, context: Context
    ) -> bot_pb2.DescribeResponse:
        with self._serving_bot(context) as (_, bot):
            return bot.describe()

    def Decide(self, request: bot_pb2.DecideRequest, context: Context) -> bot_pb2.DecideResponse:
        with self._serving_bot(context) as (_, bot):
            return bot.decide(request, context)

    def Finish(self, request: bot_pb2.FinishRequest, context: Context) -> bot_pb2.FinishResponse:
        with self._serving_bot(context) as (core, bot):
            request.ClearField("seed")
            core.finish(bot, request)
            return bot_pb2.FinishResponse()
