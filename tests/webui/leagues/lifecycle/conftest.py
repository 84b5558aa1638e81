import pytest

from tests.support.classes import Class


@pytest.fixture
def course(room):
    return Class(room)
