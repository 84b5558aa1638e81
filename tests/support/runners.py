"""Real runners, on the real container engine. A test that uses one is marked `slow`."""

import os
from contextlib import ExitStack, closing

import pytest

from arena.errors import InputError
from arena.match.record import Entrant
from arena.match.tally import tally
from arena.sandbox.containers import Containers
from arena.sandbox.engine import require_engine
from benchmarks.rig.runner import RunnerProcess, code_of
from tests.support.bots import referee

__all__ = ["code_of"]


@pytest.fixture(scope="session")
def engine():
    """Skips on a laptop that has none, and fails in CI."""
    try:
        found = require_engine()
    except InputError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
    with closing(found):
        yield found


@pytest.fixture
def containers(engine):
    """For a test that makes its own, with no runner."""
    return Containers(engine, os.urandom(8).hex(), gvisor=False)


@pytest.fixture(scope="session")
def runner(engine, tmp_path_factory):
    """With every runtime and the usual limits. It has an `address`, a `secret` and a `client`."""
    with RunnerProcess(tmp_path_factory.mktemp("runner")) as process:
        yield process


@pytest.fixture
def start_runner(engine, tmp_path_factory):
    """Starts one for this test alone, with Python only. `memory_mb=9` is ARENA_RUNNER_MEMORY_MB."""
    with ExitStack() as running:
        yield lambda **settings: running.enter_context(own_runner(tmp_path_factory, **settings))


def own_runner(tmp_path_factory, environment=(), **settings):
    named = {"runtimes": "python", **settings}.items()
    variables = {f"ARENA_RUNNER_{name.upper()}": str(value) for name, value in named}
    return RunnerProcess(tmp_path_factory.mktemp("runner"), variables | dict(environment))


def remotes(reservation):
    return [bot.remote(Entrant(f"uploaded {i}")) for i, bot in enumerate(reservation.bots)]


def play_uploaded(runner, plan, *codes, beside=()):
    """The reasons for which each entrant forfeited, and what each uploaded one printed."""
    with runner.client.reserve(codes, plan.seating) as reservation:
        played = referee(plan, *remotes(reservation), *beside)
        return faults_in(played), [reservation.output(i) for i in range(len(codes))]


def faults_in(played):
    return [list(each.faults) for each in tally(played.log.header)]
