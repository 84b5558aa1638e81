"""Reaching Docker or Podman, and telling its failures from everybody else's."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import docker
from docker.errors import APIError, DockerException, ImageNotFound

from arena.errors import InputError
from arena.sandbox import failures
from arena.sandbox.failures import RunnerFailedError
from arena.text import clean_line

Engine = docker.APIClient

TIMEOUT = 30
TICK = 0.1


def require_engine() -> Engine:
    """The engine that `docker` would use. Raises `InputError`, with the cure, if there is none."""
    try:
        engine = docker.from_env(timeout=TIMEOUT).api
        system = engine.info().get("OSType")
    except (DockerException, OSError, ValueError) as error:
        if "Permission denied" in str(error):
            raise InputError(
                "this user may not use the container engine: add it to the group docker, or set "
                "DOCKER_HOST to a socket that it may use"
            ) from None
        where = f" at {address}" if (address := os.environ.get("DOCKER_HOST")) else ""
        raise InputError(
            f"no container engine answers{where}: install and start Docker, or set DOCKER_HOST "
            "to Podman's socket"
        ) from None
    if system != "linux":
        raise InputError("the container engine does not run Linux: switch it to Linux containers")
    return engine


@contextmanager
def engine_failures() -> Iterator[None]:
    """Whatever goes wrong with a call to the engine is raised as `RunnerFailedError`."""
    try:
        yield
    except ImageNotFound:
        raise RunnerFailedError(failures.IMAGE_MISSING()) from None
    except APIError as error:
        words = clean_line(str(error.explanation or error), 300)
        raise RunnerFailedError(failures.ENGINE_REFUSED(words=words)) from None
    except (DockerException, OSError):
        raise RunnerFailedError(failures.ENGINE_AWAY()) from None


def ping(engine: Engine) -> None:
    with engine_failures():
        engine.ping()


def wait_fairly(engine: Engine, is_done: Callable[[float], bool], seconds: float) -> bool:
    """False if `seconds` pass first. Time in which we or the engine stand still does not count.

    `is_done` may wait for as many seconds as it is given.
    """
    while seconds > 0:
        started = time.monotonic()
        if is_done(TICK):
            return True
        ping(engine)
        seconds -= min(time.monotonic() - started, 2 * TICK)
    return is_done(0)
