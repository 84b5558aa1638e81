"""Cutting a runner off from the engine, which itself is left alone."""

import os
import socket
import threading
from contextlib import suppress
from pathlib import Path


class Cable:
    """A socket that leads to the engine's, while it is whole."""

    def __init__(self, path: Path) -> None:
        self.address = f"unix://{path}"
        self._is_whole = True
        self._ends: list[socket.socket] = []
        self._engine = os.environ.get("DOCKER_HOST", "/var/run/docker.sock").removeprefix("unix://")
        self._listener = socket.create_server(str(path), family=socket.AF_UNIX)
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self) -> None:
        self._is_whole = False
        while self._ends:
            with suppress(OSError):
                self._ends.pop().shutdown(socket.SHUT_RDWR)

    def mend(self) -> None:
        self._is_whole = True

    def close(self) -> None:
        self.cut()
        self._listener.close()

    def _accept(self) -> None:
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                if self._is_whole:
                    threading.Thread(target=self._join, args=[near], daemon=True).start()
                else:
                    near.close()

    def _join(self, near: socket.socket) -> None:
        with near, socket.socket(socket.AF_UNIX) as far:
            far.connect(self._engine)
            self._ends += [near, far]
            back = threading.Thread(target=_copy, args=[far, near], daemon=True)
            back.start()
            _copy(near, far)
            back.join()


def _copy(source: socket.socket, target: socket.socket) -> None:
    with suppress(OSError):
        while data := source.recv(2**16):
            target.sendall(data)
    with suppress(OSError):
        target.shutdown(socket.SHUT_WR)
