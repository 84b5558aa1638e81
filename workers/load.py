"""Whether this machine has lately had more work than cores."""

import math
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

WINDOW = 30.0
"""Seconds. Long enough to spend a bank, and short enough that a long calm does not hide that."""
BUSY = 0.9
TASKS_PER_CORE = 1.5
"""Busy cores are not enough: two bots in endless loops fill two, and neither waits for one."""
THROTTLED = 0.5

_LOAD_PERIOD, _LOAD_MEMORY = 5.0, 60.0
"""Seconds. Every system works out its load average in this way."""
_QUOTA_FILES = [Path("/sys/fs/cgroup/cpu.stat"), Path("/sys/fs/cgroup/cpu/cpu.stat")]


@dataclass(frozen=True)
class Reading:
    at: float
    cores: int
    """Those that this process may use."""
    idle_seconds: float
    """Of those cores together, since the machine started."""
    load_average: float
    periods: int = 0
    throttled_periods: int = 0
    """In which a container had used up its quota, however idle its host."""


def take_reading() -> Reading:
    times = psutil.cpu_times(percpu=True)
    # macOS has no affinity, and some containers number their cores anew.
    allowed = psutil.Process().cpu_affinity() if hasattr(psutil.Process, "cpu_affinity") else None
    ours = [core for number, core in enumerate(times) if number in (allowed or ())] or times
    idle = sum(core.idle + getattr(core, "iowait", 0) for core in ours)
    return Reading(time.monotonic(), len(ours), idle, _load_average(len(ours)), *_quota_periods())


def _load_average(cores: int) -> float:
    try:
        load: float = psutil.getloadavg()[0]
    except RuntimeError:
        # Windows' performance counters can be switched off. It then never counts as overloaded.
        return 0.0
    # Windows counts only the tasks that wait, and not those that run.
    return load + cores if psutil.WINDOWS else load


def _quota_periods() -> tuple[int, int]:
    for file in _QUOTA_FILES:
        with suppress(OSError, KeyError, ValueError):
            counts = dict(line.split() for line in file.read_text("ascii").splitlines())
            return int(counts["nr_periods"]), int(counts["nr_throttled"])
    return 0, 0


def is_overloaded(first: Reading, last: Reading) -> bool:
    """Between the two readings."""
    periods = last.periods - first.periods
    if last.throttled_periods - first.throttled_periods > THROTTLED * periods:
        return True
    seconds = last.at - first.at
    if last.idle_seconds - first.idle_seconds >= (1 - BUSY) * seconds * last.cores:
        return False
    # The average takes a minute to rise, so what it held at the first reading is taken out.
    kept = math.exp(-math.ceil(seconds / _LOAD_PERIOD) * _LOAD_PERIOD / _LOAD_MEMORY)
    tasks = (last.load_average - kept * first.load_average) / (1 - kept)
    return tasks > TASKS_PER_CORE * last.cores


class LoadWatch:
    def __init__(self) -> None:
        self._readings = deque([take_reading()])

    def look(self) -> None:
        self._readings.append(now := take_reading())
        while now.at - self._readings[1].at >= WINDOW:
            self._readings.popleft()

    def was_overloaded(self) -> bool:
        return is_overloaded(self._readings[0], take_reading())
