"""A child process that can be killed, frozen and weighed."""

import os
import signal
import subprocess
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self, TypeVar

import psutil

from arena.errors import InputError
from arena.wire.ports import free_port

T = TypeVar("T")


def wait_for(condition: Callable[[], T | None], what: str, seconds: float = 180) -> T:
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds:g} s for {what}")
        time.sleep(0.1)
    return value


def free_ports(count: int) -> list[int]:
    """Below the range that outgoing connections use, so that they stay free during a restart."""
    first = 10_000 + int.from_bytes(os.urandom(2)) % 20_000
    ports = []
    for port in range(first, 32_768):
        with suppress(InputError):
            ports.append(free_port("127.0.0.1", port))
        if len(ports) == count:
            break
    return ports


def megabytes(processes: Iterable[psutil.Process]) -> float:
    """Their proportional set size: a shared page is divided among those that share it."""
    return float(sum(process.memory_full_info().pss for process in processes) / 1e6)


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Process:
    """It leads a process group. Our own programs stop if we die, since their input then closes."""

    STOP = "SIGKILL"
    """By name, so that this module can be imported on Windows."""

    def __init__(
        self,
        command: Sequence[str | Path],
        log: Path,
        environment: Mapping[str, str] | None = None,
        *,
        user: str | None = None,
        folder: Path | None = None,
    ) -> None:
        self.log = log
        self._command, self._environment = command, environment or {}
        self._user, self._folder = user, folder
        self.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        inherited = {name: v for name, v in os.environ.items() if not name.startswith("ARENA_")}
        with self.log.open("a") as log:
            self._child = subprocess.Popen(
                self._command,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                env=inherited | dict(self._environment),
                user=self._user,
                cwd=self._folder,
                start_new_session=True,
            )

    def signal(self, number: int) -> None:
        """To the whole group."""
        with suppress(ProcessLookupError):
            os.killpg(self._child.pid, number)

    def stop(self, number: int | None = None) -> None:
        if self._child.returncode is None:
            self.signal(number or signal.Signals[self.STOP])
            self.signal(signal.SIGCONT)
            self._child.communicate()

    def wait_until(self, condition: Callable[[], object], what: str) -> None:
        wait_for(lambda: self._child.poll() is not None or condition(), what)
        if self._child.returncode is not None:
            raise RuntimeError(f"{what} stopped:\n{self.log.read_text()[-2000:]}")

    def kill_leader(self) -> None:
        self._child.kill()
        self._child.communicate()

    @property
    def children(self) -> list[psutil.Process]:
        return psutil.Process(self._child.pid).children(recursive=True)

    @property
    def family(self) -> list[psutil.Process]:
        return [psutil.Process(self._child.pid), *self.children]

    def peak_megabytes(self) -> float:
        """Of the largest process in its family."""
        statuses = [Path(f"/proc/{each.pid}/status").read_text() for each in self.family]
        return max(int(each.partition("VmHWM:")[2].split()[0]) for each in statuses) * 1024 / 1e6

    def cpu_seconds(self) -> float:
        """Its children's included, living or dead."""
        total = 0.0
        for each in self.family:
            with suppress(psutil.NoSuchProcess):
                total += sum(each.cpu_times()[:4])
        return total
