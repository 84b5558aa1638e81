"""Joining a container's standard input and output to a socket of ours."""

import socket
import threading
from contextlib import suppress

from arena.match import reasons
from arena.messages import Message
from arena.sandbox.container import Container
from arena.sandbox.limits import MB, Limits

_PART = 64 * 1024
_ROOM_FOR_A_REPLY = 2 * MB


class Tunnel:
    def __init__(self, container: Container, end: socket.socket, limits: Limits) -> None:
        self._container = container
        self._socket = end
        self._output_mb = limits.output_mb
        self.expect_reply()

    def expect_reply(self) -> None:
        """What a bot sends between two calls is bounded, or it could keep the runner busy."""
        self._room = _ROOM_FOR_A_REPLY + self._output_mb * MB

    def from_container(self, data: bytes) -> None:
        self._room -= len(data)
        if self._room < 0:
            self._container.stop(reasons.TOO_MUCH_OUTPUT(megabytes=self._output_mb))
        if self._room < 0 or not data:
            self.close()
        with suppress(OSError):
            self._socket.sendall(data)

    def open(self, if_closed: Message | None = None) -> None:
        """Start passing data to the container. If our side then gives up, `if_closed` is why."""

        def pass_on() -> None:
            with suppress(OSError):
                while data := self._socket.recv(_PART):
                    if not self._container.send(data):
                        return
            if if_closed:
                self._container.stop(if_closed)

        threading.Thread(target=pass_on, daemon=True).start()

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
