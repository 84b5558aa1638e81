"""A child process that ends, with all that it has started, when we say so or when we end."""

import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import psutil

if sys.platform == "win32":
    from arena.processes.windows_job import Group
else:
    from arena.processes.posix_group import Group

_running: set["Child"] = set()


class Child:
    """Ctrl-C does not reach it, so that a bot can finish its matches."""

    def __init__(self, command: str | Sequence[str], **options: Any) -> None:
        """The options are those of `subprocess.Popen`."""
        self._group = Group()
        try:
            self.process: subprocess.Popen[bytes] = self._group.start(command, **options)
        except BaseException:
            self._group.kill()
            raise
        _running.add(self)

    def kill(self) -> None:
        try:
            _running.remove(self)
        except KeyError:
            return
        if self.process.poll() is None:
            # One of them may have left the group.
            _kill_descendants(self.process.pid)
        self._group.kill()
        self.process.kill()
        self.process.wait()


def kill_children() -> None:
    """Every one, also those that a bot's code has started in this process."""
    for child in _running.copy():
        child.kill()
    _kill_descendants(None)


def _kill_descendants(pid: int | None) -> None:
    with suppress(psutil.Error):
        for descendant in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                descendant.kill()


def how_it_ended(code: int) -> str:
    return f"was ended by signal {-code}" if code < 0 else f"ended with exit code {code}"
