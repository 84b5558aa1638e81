"""A bot that serves gRPC in its container. The bytes of one connection cross the streams."""

import socket
from contextlib import suppress
from typing import TypeVar

import grpc

from arena.match import reasons
from arena.messages import Message
from arena.sandbox import failures
from arena.sandbox.engine import TICK, TIMEOUT
from arena.sandbox.failures import RunnerFailedError
from arena.sandbox.program import BotStatusError, Program
from arena.v1 import bot_pb2, bot_pb2_grpc
from arena.wire.client.channel import MAX_MESSAGE_BYTES
from arena.wire.client.remote import FINISH_TIMEOUT

Reply = TypeVar("Reply", bot_pb2.DescribeResponse, bot_pb2.DecideResponse)

_MAX_DESCRIPTION_BYTES = 64 * 1024
_NEVER = 2**31 - 1
_OPTIONS = (
    ("grpc.enable_http_proxy", 0),
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    # There is no second connection, so nothing may give up on this one while its bot is paused.
    ("grpc.enable_retries", 0),
    ("grpc.http2.bdp_probe", 0),
    ("grpc.http2.settings_timeout", _NEVER),
    ("grpc.client_idle_timeout_ms", _NEVER),
    ("grpc.min_reconnect_backoff_ms", _NEVER),
)


class GrpcProgram(Program):
    def _connect(self) -> socket.socket:
        # The port stays ours to the end, so that this channel can never reach another's bot.
        listener = self._resources.enter_context(socket.create_server(("127.0.0.1", 0)))
        listener.settimeout(TIMEOUT)
        target = f"ipv4:127.0.0.1:{listener.getsockname()[1]}"
        channel = self._resources.enter_context(grpc.insecure_channel(target, _OPTIONS))
        self._stub = bot_pb2_grpc.BotServiceStub(channel)
        self._describing = self._stub.Describe.future(bot_pb2.DescribeRequest())
        try:
            end, _ = listener.accept()
        except OSError:
            raise RunnerFailedError(failures.RESERVATION_LOST()) from None
        end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return end

    def _begin(self) -> None:
        self._tunnel.open(if_closed=reasons.HUNG_UP())

    def _has_answered(self, seconds: float) -> bool:
        with suppress(grpc.FutureTimeoutError):
            self._describing.exception(seconds)
        return self._describing.done()

    def _fault_at_start(self) -> Message | None:
        if not self._describing.done():
            return self.container.examine()
        try:
            self.description = _checked(self._describing.result(), _MAX_DESCRIPTION_BYTES)
        except grpc.RpcError as error:
            return self.container.examine() or reasons.NOT_DESCRIBED(status=error.code().name)
        except BotStatusError as error:
            return reasons.NOT_DESCRIBED(status=error.status.name)
        manifest = self._built.manifest
        self.description.name = manifest.name or self.description.name
        if manifest.games:
            self.description.games[:] = manifest.games
        if manifest.table_sizes:
            self.description.table_sizes[:] = manifest.table_sizes
        return None

    def decide(
        self, request: bot_pb2.DecideRequest, context: grpc.ServicerContext
    ) -> bot_pb2.DecideResponse:
        self._tunnel.expect_reply()
        call = self._stub.Decide.future(request)
        try:
            while context.is_active() and not self.container.has_closed:
                with suppress(grpc.FutureTimeoutError):
                    return _checked(call.result(TICK), MAX_MESSAGE_BYTES)
        except grpc.RpcError as error:
            if not self.container.has_closed:
                raise BotStatusError(error.code(), error.details() or "") from None
        finally:
            call.cancel()
        raise BotStatusError(grpc.StatusCode.ABORTED)

    def finish(self, request: bot_pb2.FinishRequest) -> None:
        with suppress(grpc.RpcError):
            if not self.container.has_closed:
                self._stub.Finish(request, FINISH_TIMEOUT)


def _checked(reply: Reply | None, max_bytes: int) -> Reply:
    """One that could not be passed on would look like a failure of ours."""
    if reply is None:
        raise BotStatusError(grpc.StatusCode.INTERNAL)
    if reply.ByteSize() > max_bytes:
        raise BotStatusError(grpc.StatusCode.RESOURCE_EXHAUSTED)
    return reply
