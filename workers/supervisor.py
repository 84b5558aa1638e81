"""Running services as child processes that never outlive us.

Each child's standard input is a pipe from here, and it stops when that closes: whether we close it
or are killed.
"""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from arena.processes.lifeline import take_standard_input

if sys.platform == "win32":
    from arena.processes.windows_job import Group
else:
    from arena.processes.posix_session import Group

logger = logging.getLogger(__name__)

PATIENCE = 5.0
"""Seconds that a child gets to stop by itself."""
RESTART_AFTER = 1.0


class Child:
    def __init__(self, arguments: Sequence[str]) -> None:
        self._arguments = arguments
        self._start()

    def _start(self) -> None:
        command = [sys.executable, "-P", "-m", "arena.cli", "service", "--supervised"]
        # In a group of its own, so that Ctrl-C reaches only us, and its children go with it.
        self._group = Group()
        self._process = self._group.start(
            [*command, *self._arguments], stdin=subprocess.PIPE, stdout=sys.__stderr__
        )
        self._started_at = time.monotonic()

    def revive(self) -> None:
        code = self._process.poll()
        if code is not None and time.monotonic() - self._started_at > RESTART_AFTER:
            logger.warning("the %s ended with code %d; restarting it", self._arguments[0], code)
            self.ask_to_stop()
            self.finish(deadline=0)
            self._start()

    def has_ended(self) -> bool:
        if self._process.poll() is not None:
            self.ask_to_stop()
        return self._process.returncode is not None

    def ask_to_stop(self) -> None:
        assert self._process.stdin is not None
        self._process.stdin.close()

    def finish(self, deadline: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(max(0.0, deadline - time.monotonic()))
        self._group.kill()
        self._process.kill()
        self._process.wait()


@contextmanager
def supervising(services: Sequence[Sequence[str]]) -> Iterator[list[Child]]:
    """Ctrl-C and SIGTERM raise `KeyboardInterrupt` in the block."""
    stops = (signal.SIGINT, signal.SIGTERM)
    children: list[Child] = []
    try:
        for stop in stops:
            signal.signal(stop, signal.default_int_handler)
        for arguments in services:
            children.append(Child(arguments))
        yield children
    finally:
        for stop in stops:
            signal.signal(stop, signal.SIG_IGN)
        for child in children:
            child.ask_to_stop()
        deadline = time.monotonic() + PATIENCE
        for child in children:
            child.finish(deadline)


def stop_with_supervisor() -> None:
    """The child's half of the arrangement."""
    lifeline = take_standard_input()

    def watch() -> None:
        os.read(lifeline, 1)
        if sys.platform == "win32":
            signal.raise_signal(signal.SIGTERM)
            time.sleep(PATIENCE)
        else:
            os.kill(os.getpid(), signal.SIGTERM)
            time.sleep(PATIENCE)
            with suppress(ProcessLookupError):
                os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(1)

    threading.Thread(target=watch, name="lifeline", daemon=True).start()
