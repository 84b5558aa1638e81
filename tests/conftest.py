import gc
import os
import time

import pytest
from django.core.cache import caches
from django.utils import translation
from hypothesis import settings

from workers import load

pytest_plugins = [
    "tests.support.arenas",
    "tests.support.bots",
    "tests.support.browser",
    "tests.support.classes",
    "tests.support.exams",
    "tests.support.gateways",
    "tests.support.leagues",
    "tests.support.plugins",
    "tests.support.runners",
    "tests.support.services",
    "tests.support.uploads",
    # After those that it imports.
    "tests.support.assignments",
]

# Or NumPy's idle threads would spin in each of the hundreds of processes that the tests start.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--courses", type=int, default=3, help="For the leagues' state machine.")


def pytest_collection_finish():
    """What is loaded by now stays, and the collector would go through it again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """On SQLite each of pytest's workers has a folder of its own, so the file keeps its name."""
    if os.environ.get("ARENA_TEST_DATABASE_URL"):
        request.getfixturevalue("django_db_modify_db_settings_parallel_suffix")


@pytest.fixture(autouse=True)
def in_english():
    """A request leaves its language active in the thread that made it."""
    yield
    translation.deactivate()


@pytest.fixture(autouse=True)
def with_nothing_drawn():
    """Each test's first league has the same id."""
    for cache in caches.all():
        cache.clear()


@pytest.fixture(autouse=True)
def on_an_idle_machine(monkeypatch):
    """Other tests load this one, which must not excuse the bots that a test makes late."""
    monkeypatch.setattr(load, "take_reading", lambda: load.Reading(time.monotonic(), 1, 0, 0))
