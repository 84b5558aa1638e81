import pytest
from django.utils import translation
from hypothesis import settings

pytest_plugins = [
    "tests.support.arenas",
    "tests.support.bots",
    "tests.support.browser",
    "tests.support.gateways",
    "tests.support.leagues",
    "tests.support.services",
]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_english():
    """A request leaves its language active in the thread that made it."""
    yield
    translation.deactivate()
