"""A `BotService` that passes each call on to a bot's own server, in whatever language."""

from typing import TypeVar

import grpc

from arena.sdk.results import Results
from arena.v1 import bot_pb2, bot_pb2_grpc
from arena.wire.client.channel import Route

Request = TypeVar("Request")
Reply = TypeVar("Reply")


class Forwarding(bot_pb2_grpc.BotServiceServicer):
    def __init__(self, route: Route) -> None:
        self._stub = bot_pb2_grpc.BotServiceStub(route.open())
        self._results = Results()

    def Describe(
        self, request: bot_pb2.DescribeRequest, context: grpc.ServicerContext
    ) -> bot_pb2.DescribeResponse:
        return _forward(self._stub.Describe, request, context)

    def Decide(
        self, request: bot_pb2.DecideRequest, context: grpc.ServicerContext
    ) -> bot_pb2.DecideResponse:
        self._results.note(request)
        return _forward(self._stub.Decide, request, context)

    def Finish(
        self, request: bot_pb2.FinishRequest, context: grpc.ServicerContext
    ) -> bot_pb2.FinishResponse:
        self._results.tell(request)
        return _forward(self._stub.Finish, request, context)


def _forward(
    method: "grpc.UnaryUnaryMultiCallable[Request, Reply]",
    request: Request,
    context: grpc.ServicerContext,
) -> Reply:
    try:
        return call_for(context, method, request)
    except grpc.FutureCancelledError:
        context.abort(grpc.StatusCode.CANCELLED, "")
    except grpc.RpcError as error:
        context.abort(error.code(), error.details() or "")


def call_for(
    context: grpc.ServicerContext,
    method: "grpc.UnaryUnaryMultiCallable[Request, Reply]",
    request: Request,
) -> Reply:
    """A call that is cancelled when that of `context` is."""
    call = method.future(request)

    def cancel() -> None:
        call.cancel()

    if not context.add_callback(cancel):
        cancel()
    return call.result()
