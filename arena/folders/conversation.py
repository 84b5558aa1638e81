"""Lines to and from one running program, which may neither read nor write as it should."""

import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, NamedTuple

from arena.folders.lines import MAX_ANSWER_BYTES


class Streams(NamedTuple):
    """A program that has been started, wherever that was. Its streams are unbuffered."""

    stdin: IO[bytes]
    stdout: IO[bytes]
    exit_code: Callable[[], int | None]
    kill: Callable[[], None]


class Conversation:
    """No method waits for longer than it is told to: a thread for each stream does the blocking."""

    def __init__(self, streams: Streams) -> None:
        self.exit_code = streams.exit_code
        self.has_closed_output = False
        self._streams = streams
        self._to_send: SimpleQueue[bytes | None] = SimpleQueue()
        self._unread = b""
        self._news = threading.Condition()
        for work in (self._write, self._read):
            threading.Thread(target=work, daemon=True).start()

    @property
    def unread(self) -> bytes:
        """What it has printed and we have not taken. Blank lines never count."""
        return self._unread

    def send(self, line: bytes) -> None:
        self._to_send.put(line)

    def take_line(self, seconds: float) -> bytes | None:
        with self._news:
            self._news.wait_for(lambda: b"\n" in self._unread or self.has_closed_output, seconds)
            line, ended, rest = self._unread.partition(b"\n")
            if not ended:
                return None
            self._unread = rest.lstrip()
            return line

    def close_input(self) -> None:
        self._to_send.put(None)

    def end(self) -> None:
        self.close_input()
        self._streams.kill()

    def _write(self) -> None:
        with suppress(OSError), self._streams.stdin as stdin:
            for line in iter(self._to_send.get, None):
                while line:
                    line = line[stdin.write(line) :]

    def _read(self) -> None:
        with suppress(OSError), self._streams.stdout as stdout:
            while len(self._unread) <= MAX_ANSWER_BYTES and (more := stdout.read(MAX_ANSWER_BYTES)):
                with self._news:
                    self._unread = (self._unread + more).lstrip()
                    self._news.notify()
        with self._news:
            self.has_closed_output = True
            self._news.notify()
