"""Serving a bot over a stream that it opens to a site's gateway."""

import logging
import random
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import NoReturn, cast
from urllib.request import getproxies, proxy_bypass

import grpc

from arena.errors import InputError
from arena.text import clean_line
from arena.v1 import bot_pb2_grpc, gateway_pb2_grpc
from arena.v1.gateway_pb2 import DialRequest, DialResponse, Failure, Welcome
from arena.wire.client.channel import Route, bearer
from arena.wire.client.endpoint import THIS_MACHINE, Endpoint, EndpointError
from arena.wire.client.vetting import ANYWHERE, VettedEndpoint, vet

logger = logging.getLogger(__name__)

FIRST_PAUSE, LONGEST_PAUSE = 0.1, 3.0
"""Seconds between tries. They are short because the bot's clock may be running."""

_REFUSALS = (
    grpc.StatusCode.UNAUTHENTICATED,
    grpc.StatusCode.ABORTED,
    grpc.StatusCode.FAILED_PRECONDITION,
)
# After sleep or a change of network the connection is dead, and only a ping can tell.
_KEEPALIVE = (
    ("grpc.keepalive_time_ms", 5000),
    ("grpc.keepalive_timeout_ms", 5000),
    ("grpc.http2.ping_timeout_ms", 5000),
    ("grpc.http2.max_pings_without_data", 0),
)


def stay_connected(
    service: bot_pb2_grpc.BotServiceServicer,
    token: str,
    find_gateway: Callable[[], Endpoint],
    on_welcome: Callable[[Welcome], None],
) -> NoReturn:
    """Raises `InputError` if there is no gateway at first, or once it has refused the bot."""
    gateway, pause = find_gateway(), FIRST_PAUSE
    while True:
        stream = _Stream(service, on_welcome)
        with suppress(EndpointError):
            stream.attend(_route_to(gateway, token))
        if stream.was_welcomed:
            logger.warning("The connection is lost. Dialling again.")
            pause = FIRST_PAUSE
        else:
            if pause < LONGEST_PAUSE <= 2 * pause:
                way = " through your proxy" if proxy_for(gateway) else ""
                logger.warning("The gateway at %s does not answer%s. Still trying.", gateway, way)
            pause = min(2 * pause, LONGEST_PAUSE)
            # A site that has restarted may have moved it.
            with suppress(InputError):
                gateway = find_gateway()
        time.sleep(random.SystemRandom().uniform(pause / 2, pause))


def _route_to(gateway: Endpoint, token: str) -> Route:
    """Behind a proxy, this machine may not even be able to look the gateway's name up."""
    if proxy := proxy_for(gateway):
        return Route(VettedEndpoint(gateway, ()), (bearer(token),), proxy=proxy)
    return Route(vet(gateway, ANYWHERE), (bearer(token),))


def proxy_for(gateway: Endpoint) -> str:
    """The one that the site's API is reached through, if any."""
    proxies = getproxies()
    proxy = proxies.get("https") or proxies.get("http") or ""
    if not proxy or gateway.host in THIS_MACHINE or proxy_bypass(gateway.host):
        return ""
    return proxy if "://" in proxy else f"http://{proxy}"


class _Stream:
    def __init__(
        self, service: bot_pb2_grpc.BotServiceServicer, on_welcome: Callable[[Welcome], None]
    ) -> None:
        self.was_welcomed = False
        self._on_welcome = on_welcome
        self._methods: dict[str, Callable[..., object]] = {
            "describe": service.Describe,
            "decide": service.Decide,
            "finish": service.Finish,
        }
        self._replies: SimpleQueue[DialRequest | None] = SimpleQueue()
        self._calls: dict[int, _Call] = {}

    def attend(self, route: Route) -> None:
        """Until the stream ends."""
        try:
            with route.open(*_KEEPALIVE) as channel:
                gateway = gateway_pb2_grpc.GatewayServiceStub(channel)
                for message in gateway.Dial(iter(self._replies.get, None), metadata=route.metadata):
                    self._receive(message)
        except grpc.RpcError as error:
            if error.code() in _REFUSALS:
                raise InputError(clean_line(error.details() or "", 1000)) from None
        finally:
            self._replies.put(None)
            for call in self._calls.copy().values():
                call.cancel()

    def _receive(self, message: DialResponse) -> None:
        kind = message.WhichOneof("kind")
        if kind == "welcome":
            self.was_welcomed = True
            self._on_welcome(message.welcome)
        elif kind == "cancel" and (call := self._calls.get(message.call_id)):
            call.cancel()
        elif kind in self._methods:
            self._calls[message.call_id] = _Call()
            # Not a pool, whose threads would keep the process alive while a bot hangs in one.
            threading.Thread(target=self._answer, args=[kind, message], daemon=True).start()

    def _answer(self, kind: str, message: DialResponse) -> None:
        context = cast("grpc.ServicerContext", self._calls[message.call_id])
        reply = DialRequest(call_id=message.call_id)
        try:
            getattr(reply, kind).CopyFrom(self._methods[kind](getattr(message, kind), context))
        except _AbortedError as aborted:
            reply.failure.CopyFrom(aborted.failure)
        except Exception:
            logger.exception("A call failed.")
            reply.failure.code = grpc.StatusCode.UNKNOWN.value[0]
        del self._calls[message.call_id]
        self._replies.put(reply)


class _AbortedError(Exception):
    def __init__(self, status: grpc.StatusCode, details: str) -> None:
        self.failure = Failure(code=status.value[0], details=details)


class _Call:
    """As much of a `grpc.ServicerContext` as our services use. With it, no port need be opened."""

    def __init__(self) -> None:
        self._cancelled = False
        self._callbacks: list[Callable[[], None]] = []

    def cancel(self) -> None:
        self._cancelled = True
        for callback in self._callbacks:
            callback()

    def is_active(self) -> bool:
        return not self._cancelled

    def add_callback(self, callback: Callable[[], None]) -> bool:
        self._callbacks.append(callback)
        return self.is_active()

    def abort(self, code: grpc.StatusCode, details: str) -> NoReturn:
        raise _AbortedError(code, details)
