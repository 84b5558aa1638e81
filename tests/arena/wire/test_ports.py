import socket

import pytest

from arena.errors import InputError
from arena.wire.ports import free_port


def test_a_port_that_somebody_listens_on_is_busy():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="busy"):
        free_port("127.0.0.1", taken.getsockname()[1])


def test_a_caller_that_waits_for_the_port_is_not_let_in_by_the_probe(monkeypatch):
    """The sandbox waits so, and gives a bot only one connection."""
    name_of, answers = socket.socket.getsockname, []

    def call_meanwhile(probe):
        with socket.socket() as caller:
            answers.append(caller.connect_ex(name_of(probe)) == 0)
        return name_of(probe)

    monkeypatch.setattr(socket.socket, "getsockname", call_meanwhile)
    free_port("127.0.0.1")
    assert answers == [False]
