"""Starting a runner, keeping it tidy, and stopping it."""

import logging
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import grpc

from arena.errors import InputError
from arena.sandbox.cache import Cache, disk_failures
from arena.sandbox.engine import require_engine
from arena.sandbox.failures import RunnerFailedError
from arena.sandbox.host import Host
from arena.sandbox.proto import runner_pb2_grpc
from arena.sandbox.services import ForReferees, ForWorkers
from arena.sandbox.settings import Settings
from arena.v1 import bot_pb2_grpc
from arena.wire.client.endpoint import Endpoint
from arena.wire.ports import free_port

logger = logging.getLogger(__name__)

ROUND = 3.0
"""Seconds between looks at the engine."""

_SPARE_THREADS = 512
"""For callers that wait for a core. Threads start only when they are needed."""
_OPTIONS = (
    ("grpc.so_reuseport", 0),
    # A worker whose host has vanished closes nothing, and its reservation must still end.
    ("grpc.keepalive_time_ms", 10_000),
    ("grpc.keepalive_timeout_ms", 30_000),
    ("grpc.http2.ping_timeout_ms", 30_000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.http2.min_ping_interval_without_data_ms", 1_000),
)


@contextmanager
def serving(settings: Settings, address: str, port: int = 0) -> Iterator[Endpoint]:
    """Raises `InputError`, with the cure, unless it can run strangers' code safely."""
    free_port(address, port)
    with (
        closing(require_engine()) as engine,
        closing(Cache(settings.cache, settings.cache_mb, settings.limits)) as cache,
    ):
        try:
            host = Host(engine, settings, cache)
        except RunnerFailedError as error:
            raise InputError(error.message) from None
        threads = ThreadPoolExecutor(_SPARE_THREADS + 8 * host.capacity.cores)
        server = grpc.server(threads, options=_OPTIONS)
        runner_pb2_grpc.add_RunnerServiceServicer_to_server(
            ForWorkers(host, settings.secret), server
        )
        bot_pb2_grpc.add_BotServiceServicer_to_server(ForReferees(host, settings.secret), server)
        # Building the runtimes may have taken minutes.
        port = server.add_insecure_port(Endpoint(address, free_port(address, port)).authority)
        server.start()
        stopped = threading.Event()
        threading.Thread(target=_keep_watch, args=[host, settings, stopped], daemon=True).start()
        try:
            yield Endpoint(address, port)
        finally:
            stopped.set()
            server.stop(None).wait()
            with suppress(RunnerFailedError):
                host.containers.remove_all()


def _keep_watch(host: Host, settings: Settings, stopped: threading.Event) -> None:
    last_problem = ""
    while not stopped.is_set():
        problem = ""
        try:
            host.containers.sweep()
            host.require_health()
            if settings.heartbeat_file:
                with disk_failures():
                    settings.heartbeat_file.touch()
        except RunnerFailedError as error:
            problem = str(error)
        if problem != last_problem and not stopped.is_set():
            logger.warning("%s", problem or "the runner is well again")
        last_problem = problem
        stopped.wait(ROUND)
