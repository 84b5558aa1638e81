"""A proxy on loopback that makes a server seem far away."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue

LOOPBACK = "127.0.0.1"


@contextmanager
def delayed(port: int, seconds: float) -> Iterator[int]:
    """Another port for the server on `port`, by which all that is sent to it is `seconds` late."""
    with socket.create_server((LOOPBACK, 0)) as listener:
        threading.Thread(target=_accept, args=(listener, port, seconds), daemon=True).start()
        try:
            yield listener.getsockname()[1]
        finally:
            with suppress(OSError):
                listener.shutdown(socket.SHUT_RDWR)


def _accept(listener: socket.socket, port: int, seconds: float) -> None:
    with suppress(OSError):
        while True:
            client, _ = listener.accept()
            server = socket.create_connection((LOOPBACK, port))
            _carry(client, server, seconds)
            _carry(server, client, 0)


def _carry(source: socket.socket, sink: socket.socket, seconds: float) -> None:
    """It reads on while earlier bytes wait, so that delays do not add up."""
    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    under_way: SimpleQueue[tuple[float, bytes]] = SimpleQueue()

    def read() -> None:
        with suppress(OSError):
            while data := source.recv(2**16):
                under_way.put((time.monotonic() + seconds, data))
        under_way.put((0, b""))

    def write() -> None:
        with sink, suppress(OSError):
            for due, data in iter(under_way.get, (0, b"")):
                if (early := due - time.monotonic()) > 0:
                    time.sleep(early)
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)

    for work in (read, write):
        threading.Thread(target=work, daemon=True).start()
