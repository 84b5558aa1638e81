"""Joining a container's standard input and output to a socket of ours."""

import socket
import threading
from contextlib import suppress
from queue import SimpleQueue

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
        self._undelivered: SimpleQueue[bytes] = SimpleQueue()
        self.expect_reply()
        threading.Thread(target=self._deliver, daemon=True).start()

    def expect_reply(self) -> None:
        """What a bot sends between two calls is bounded, or it could keep the runner busy."""
        self._room = _ROOM_FOR_A_REPLY + self._output_mb * MB

    def from_container(self, data: bytes) -> None:
        """It never waits, because Docker freezes on a container that ends with output unread."""
        self._room -= len(data)
        if self._room < 0:
            self._container.stop(reasons.TOO_MUCH_OUTPUT(megabytes=self._output_mb))
            self.close()
        else:
            self._undelivered.put(data)

    def _deliver(self) -> None:
        with suppress(OSError):
            while data := self._undelivered.get():
                self._socket.sendall(data)
        self.close()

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
        self._undelivered.put(b"")
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
