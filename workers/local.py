"""Which children make up a running arena on one machine."""

import http.client
import logging
import os
import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from http import HTTPStatus

from django.conf import settings

from arena.wire.ports import free_port
from workers.environment import using_data_folder
from workers.supervisor import supervising

POLL = 0.2

WaitUntil = Callable[[Callable[[], object]], None]


@contextmanager
def running(
    *extra: Sequence[str], only: str | None = None, uploads: bool = False
) -> Iterator[WaitUntil]:
    """Run the scheduler, the worker, the house bots, any `extra` services, and perhaps a runner.

    Yields a function that keeps them alive until a condition holds.
    """
    scope = ["--league", only] if only else []
    services = [
        *extra,
        *_house(),
        *(_runner() if uploads else ()),
        ["scheduler", *scope],
        ["worker", *scope],
    ]
    with supervising(services) as children:

        def wait_until(condition: Callable[[], object]) -> None:
            while not condition():
                time.sleep(POLL)
                for child in children:
                    child.revive()

        yield wait_until


def _house() -> list[list[str]]:
    """None if the organiser runs the house bots elsewhere."""
    if os.environ.get("ARENA_HOUSE_ADDRESS"):
        return []
    port = free_port("127.0.0.1")
    os.environ["ARENA_HOUSE_ADDRESS"] = f"127.0.0.1:{port}"
    return [["house", "--host", "127.0.0.1", "--port", str(port)]]


def prepare_runner() -> None:
    """Build the runtimes and prove the limits here, where a refusal can end the command."""
    from arena.sandbox.engine import require_engine
    from arena.sandbox.server import serving
    from arena.sandbox.settings import read_settings

    if not os.environ.get("ARENA_RUNNER_ADDRESS"):
        os.environ["ARENA_RUNNER_SECRET"] = secrets.token_urlsafe(32)
        os.environ.setdefault("ARENA_RUNNER_CACHE", str(settings.DATA_DIR / "builds"))
        require_engine().close()
        # Building a runtime takes minutes, and says so.
        logging.getLogger("arena.sandbox").setLevel(logging.INFO)
        with using_data_folder(), serving(read_settings(), "127.0.0.1"):
            pass


def _runner() -> list[list[str]]:
    """None if the organiser runs one elsewhere."""
    if os.environ.get("ARENA_RUNNER_ADDRESS"):
        return []
    port = free_port("127.0.0.1")
    os.environ["ARENA_RUNNER_ADDRESS"] = f"127.0.0.1:{port}"
    return [["runner", "--host", "127.0.0.1", "--port", str(port)]]


def site_is_up(host: str, port: int) -> bool:
    try:
        with closing(http.client.HTTPConnection(host, port, timeout=2)) as site:
            site.request("GET", "/healthz", headers={"Host": "localhost"})
            # A site that is unwell says why on its pages.
            return site.getresponse().status in (HTTPStatus.OK, HTTPStatus.SERVICE_UNAVAILABLE)
    except (OSError, http.client.HTTPException):
        return False
