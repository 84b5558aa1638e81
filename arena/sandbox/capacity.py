"""Sharing out the cores and the memory, first come first served."""

import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from arena.sandbox import failures
from arena.sandbox.failures import RunnerBusyError, RunnerFailedError


class Capacity:
    def __init__(self, cores: Iterable[int], memory_mb: int) -> None:
        self._free_cores = set(cores)
        self.cores = len(self._free_cores)
        self.memory_mb = self._free_memory = memory_mb
        self._queue: deque[object] = deque()
        self._changed = threading.Condition()

    @contextmanager
    def hold(self, memory_mb: int, patience: float) -> Iterator[int]:
        """A core and that memory, together or not at all."""
        if memory_mb > self.memory_mb:
            raise RunnerFailedError(failures.TOO_SMALL(total=self.memory_mb, needed=memory_mb))
        core = self._take(memory_mb, patience)
        try:
            yield core
        finally:
            with self._changed:
                self._free_cores.add(core)
                self._free_memory += memory_mb
                self._changed.notify_all()

    def _take(self, memory_mb: int, patience: float) -> int:
        ticket = object()

        def is_served() -> bool:
            has_room = bool(self._free_cores) and self._free_memory >= memory_mb
            return has_room and self._queue[0] is ticket

        with self._changed:
            self._queue.append(ticket)
            try:
                if not self._changed.wait_for(is_served, patience):
                    raise RunnerBusyError(failures.BUSY())
            finally:
                self._queue.remove(ticket)
                self._changed.notify_all()
            # The first core tends to serve the host's interrupts.
            self._free_cores.remove(core := max(self._free_cores))
            self._free_memory -= memory_mb
            return core
