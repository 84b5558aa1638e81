"""What a container prints, kept within bounds."""

import threading

from arena.text import clean

KEPT_BYTES = 64 * 1024
_HALF = KEPT_BYTES // 2


class Output:
    """A compiler's first words matter most, and a traceback's last, so the middle is cut."""

    def __init__(self) -> None:
        self._start = b""
        self._end = b""
        self._cut = 0
        self._lock = threading.Lock()

    def add(self, data: bytes) -> None:
        with self._lock:
            room = _HALF - len(self._start)
            self._start += data[:room]
            rest = self._end + data[room:]
            self._end = rest[-_HALF:]
            self._cut += len(rest) - len(self._end)

    def __str__(self) -> str:
        with self._lock:
            if not self._cut:
                return _text(self._start + self._end)
            return f"{_text(self._start)}\n[{self._cut:,} bytes cut]\n{_text(self._end)}"


def _text(data: bytes) -> str:
    return clean(data.decode(errors="replace").replace("\ufffd", "?"), len(data))
