"""A process group that is killed when its owner ends, even by SIGKILL."""

import subprocess
import sys
from collections.abc import Sequence
from typing import Any

assert sys.platform != "win32"

_LEADER = "trap '' HUP INT TERM TTIN TTOU; read line; kill -s KILL 0"
"""Its input closes when we end, however that comes about. To `kill`, 0 is its own group."""


class Group:
    def __init__(self) -> None:
        self._leader = subprocess.Popen(
            ["/bin/sh", "-c", _LEADER], stdin=subprocess.PIPE, process_group=0
        )

    def start(self, command: str | Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(command, process_group=self._leader.pid, **options)

    def kill(self) -> None:
        self._leader.communicate(b"\n")
