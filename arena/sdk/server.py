"""A gRPC server for a `BotService`, with health checks and reflection."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from arena.v1 import bot_pb2, bot_pb2_grpc
from arena.wire.client.describe import MAX_MATCHES
from arena.wire.client.endpoint import Endpoint
from arena.wire.ports import free_port

SERVICE_NAME = bot_pb2.DESCRIPTOR.services_by_name["BotService"].full_name

# Threads start only when they are needed. Spare ones answer while `decide` hangs in others.
_THREADS = 2 * MAX_MATCHES


class Listening(NamedTuple):
    server: grpc.Server
    port: int


def start_server(service: bot_pb2_grpc.BotServiceServicer, host: str, port: int = 0) -> Listening:
    """Port 0 means any that is free."""
    free_port(host, port)
    server = grpc.server(ThreadPoolExecutor(_THREADS), options=[("grpc.so_reuseport", 0)])
    bot_pb2_grpc.add_BotServiceServicer_to_server(service, server)
    health_service = health.HealthServicer()
    health_service.set(SERVICE_NAME, health_pb2.HealthCheckResponse.SERVING)
    health_pb2_grpc.add_HealthServicer_to_server(health_service, server)
    names = [SERVICE_NAME, health.SERVICE_NAME, reflection.SERVICE_NAME]
    reflection.enable_server_reflection(names, server)
    port = server.add_insecure_port(Endpoint(host, port).authority)
    server.start()
    return Listening(server, port)
