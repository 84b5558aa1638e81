"""Counting Ctrl-C and SIGTERM, in a process whose main thread runs a bot."""

import os
import signal
import socket
import sys
from contextlib import suppress

_STOPS = (signal.SIGINT, signal.SIGTERM)


class StopSignals:
    """A handler waits while the bot is in C code, which may be for ever; the wake-up socket does
    not. But an event loop that the bot starts can take the socket's place. So both count.
    """

    def __init__(self) -> None:
        self._handled: list[int] = []
        self._woken = 0
        self._reader, self._writer = socket.socketpair()
        self._reader.setblocking(False)
        self._writer.setblocking(False)
        signal.set_wakeup_fd(self._writer.fileno(), warn_on_full_buffer=False)
        for stop in _STOPS:
            signal.signal(stop, lambda number, _: self._handled.append(number))
        _spare_forks()

    def count(self) -> int:
        with suppress(BlockingIOError):
            self._woken += sum(number in _STOPS for number in self._reader.recv(4096))
        return max(self._woken, len(self._handled))


def _spare_forks() -> None:
    """A pool ends its workers with SIGTERM, which they must neither ignore nor pass on to us."""
    if sys.platform != "win32":

        def unblock() -> None:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)

        def reset() -> None:
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            unblock()

        os.register_at_fork(
            before=lambda: signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS),
            after_in_parent=unblock,
            after_in_child=reset,
        )
