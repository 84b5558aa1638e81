"""A process and its children, in a session of their own. If we are killed, they must notice."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

assert sys.platform != "win32"


class Group:
    def start(self, command: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
        self._leader = subprocess.Popen(command, start_new_session=True, **options)
        return self._leader

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._leader.pid, signal.SIGKILL)
