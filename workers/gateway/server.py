"""The gateway's process."""

import asyncio
import os
import signal
from dataclasses import replace

import grpc
from grpc_health.v1 import health, health_pb2_grpc

from arena.v1 import bot_pb2_grpc, gateway_pb2_grpc
from arena.wire.client import relay
from arena.wire.client.channel import MAX_MESSAGE_BYTES
from arena.wire.client.endpoint import Endpoint
from arena.wire.ports import free_port
from workers.gateway.changes import watch_for_changes
from workers.gateway.registry import Registry
from workers.gateway.services import ForBots, ForWorkers

_ALONE_ON_ITS_PORT = ("grpc.so_reuseport", 0)
_PUBLIC_OPTIONS = [
    _ALONE_ON_ITS_PORT,
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    ("grpc.max_concurrent_streams", 16),
    ("grpc.keepalive_time_ms", int(1000 * relay.PING_EVERY)),
    ("grpc.keepalive_timeout_ms", int(1000 * relay.PING_TIMEOUT)),
    ("grpc.http2.ping_timeout_ms", int(1000 * relay.PING_TIMEOUT)),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.http2.min_ping_interval_without_data_ms", 1000),
]


def run_gateway(public: Endpoint, private: Endpoint) -> None:
    # An orderly stop would hang up on the bots first, and the workers would take them for absent.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: os._exit(0))
    asyncio.run(_serve(public, private))


async def _serve(public: Endpoint, private: Endpoint) -> None:
    for_bots = grpc.aio.server(options=_PUBLIC_OPTIONS)
    for_workers = grpc.aio.server(options=[_ALONE_ON_ITS_PORT])
    _bind(for_bots, public, "--port")
    registry = Registry(_bind(for_workers, private, "--for-workers").authority)
    gateway_pb2_grpc.add_GatewayServiceServicer_to_server(ForBots(registry), for_bots)
    bot_pb2_grpc.add_BotServiceServicer_to_server(ForWorkers(registry), for_workers)
    health_pb2_grpc.add_HealthServicer_to_server(health.aio.HealthServicer(), for_workers)
    await for_workers.start()
    await for_bots.start()
    watching = watch_for_changes(registry.connections, registry.report_changes)
    await asyncio.gather(registry.keep_in_step(), watching)


def _bind(server: grpc.aio.Server, endpoint: Endpoint, option: str) -> Endpoint:
    free_port(endpoint.host, endpoint.port, option)
    return replace(endpoint, port=server.add_insecure_port(endpoint.authority))
