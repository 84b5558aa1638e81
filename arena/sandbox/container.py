"""One container: its attached streams, and who is to blame when it ends."""

import logging
import socket
import struct
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from arena.match import reasons
from arena.messages import Message
from arena.sandbox import failures
from arena.sandbox.engine import Engine, engine_failures, wait_fairly
from arena.sandbox.failures import RunnerFailedError
from arena.sandbox.limits import MB, Limits
from arena.sandbox.output import Output

logger = logging.getLogger(__name__)

EXAMINATION = 5.0
"""Seconds for the supervisor to check the limits, or for the engine to confirm an end."""

_FRAME_HEADER = struct.Struct(">BxxxL")
_STDOUT = 1
_CHECKED = b"\0"
_OUT_OF_MEMORY = 201


class Container:
    """`start` it, and whatever happens, `remove` it."""

    def __init__(self, engine: Engine, config: dict[str, Any], limits: Limits) -> None:
        self.exit_code: int | None = None
        self.has_closed = False
        """Whether its streams have."""
        self._engine = engine
        self._limits = limits
        self._verdict: Message | RunnerFailedError | None = None
        self._checks = 0
        self.is_paused = False
        self._news = threading.Condition()
        self._socket: Any = None
        self._events: Any = None
        with engine_failures():
            self.id: str = engine.create_container_from_config(config)["Id"]

    def start(self, output: Output, on_stdout: Callable[[bytes], None]) -> None:
        """`on_stdout` is called from another thread, and last of all with no bytes."""
        with engine_failures():
            # One unbroken stream from before the start shows that the engine has not restarted.
            self._events = self._engine.events(since=1, filters={"container": self.id}, decode=True)
            streams = {"stdin": 1, "stdout": 1, "stderr": 1, "stream": 1}
            self._attached = self._engine.attach_socket(self.id, streams)
            self._socket = getattr(self._attached, "_sock", self._attached)
            self._socket.settimeout(None)
            threading.Thread(target=self._follow_events, daemon=True).start()
            threading.Thread(target=self._read, args=[output, on_stdout], daemon=True).start()
            self._engine.start(self.id)

    def send(self, data: bytes) -> bool:
        """False if it no longer listens. This blocks while it does not read."""
        try:
            self._socket.sendall(data)
        except (OSError, RuntimeError):
            return False
        return True

    def has_unpacked(self, seconds: float) -> bool:
        return self._wait(lambda: self._checks > 0 or self.has_closed, seconds)

    def has_ended(self, seconds: float) -> bool:
        return self._wait(lambda: self._verdict is not None and self.has_closed, seconds)

    @property
    def verdict(self) -> Message | None:
        """What it did to end. Raises `RunnerFailedError` if the end was not of its own doing."""
        if isinstance(self._verdict, RunnerFailedError):
            raise RunnerFailedError(self._verdict.message)
        return self._verdict

    def examine(self) -> Message | None:
        """The verdict, once the limits have been checked anew."""
        if self._verdict is None:
            self.resume()
        # The first may have begun before now.
        enough = self._checks + 2

        def is_known(seconds: float) -> bool:
            def is_well() -> bool:
                return self._checks >= enough and not self.has_closed and self._verdict is None

            return self._wait(lambda: is_well() or self.has_ended(0), seconds)

        if not wait_fairly(self._engine, is_known, EXAMINATION) and self.has_closed:
            self._judge(RunnerFailedError(failures.ENGINE_AWAY()))
        return self.verdict

    def stop(self, reason: Message) -> None:
        """End it for a fault of its own, unless it is ending already."""
        if not self.has_closed and self._verdict is None:
            self._judge(reason)
            threading.Thread(target=self.remove, daemon=True).start()

    def pause(self) -> None:
        if not self.is_paused:
            self._while_running(self._engine.pause)
            self.is_paused = True

    def resume(self) -> None:
        if self.is_paused:
            self._while_running(self._engine.unpause)
            self.is_paused = False

    def _while_running(self, change: Callable[[str], object]) -> None:
        if self._verdict is None:
            try:
                with engine_failures():
                    change(self.id)
            except RunnerFailedError:
                if not self.has_ended(EXAMINATION):
                    raise

    def remove(self) -> None:
        """If the engine is away, the runner's next sweep does it."""
        self._judge(RunnerFailedError(failures.RESERVATION_LOST()))
        # First, because Docker cannot end a container whose output waits for a reader.
        if self._socket:
            with suppress(OSError, RuntimeError):
                self._socket.shutdown(socket.SHUT_RDWR)
        with suppress(RunnerFailedError), engine_failures():
            self._engine.remove_container(self.id, force=True, v=True)
        if self._events:
            with suppress(RunnerFailedError, AttributeError), engine_failures():
                self._events.close()

    def _wait(self, condition: Callable[[], bool], seconds: float) -> bool:
        with self._news:
            return self._news.wait_for(condition, seconds)

    def _judge(self, verdict: Message | RunnerFailedError) -> None:
        """The first verdict stands."""
        with self._news:
            self._verdict = self._verdict or verdict
            self._news.notify_all()

    def _follow_events(self) -> None:
        met_memory_limit = False
        try:
            for event in self._events:
                action, details = event.get("Action"), event["Actor"]["Attributes"]
                met_memory_limit |= action == "oom"
                if action == "kill":
                    self._judge(RunnerFailedError(failures.KILLED()))
                elif action == "die":
                    self.exit_code = code = int(details["exitCode"])
                    self._judge(_reason(_OUT_OF_MEMORY if met_memory_limit else code, self._limits))
                    break
        except (OSError, KeyError, ValueError) as error:
            logger.debug("The engine's events broke off: %s", error)
        finally:
            self._judge(RunnerFailedError(failures.ENGINE_AWAY()))

    def _read(self, output: Output, on_stdout: Callable[[bytes], None]) -> None:
        room = self._limits.output_mb * MB
        try:
            for stream, data in self._frames():
                if stream == _STDOUT:
                    on_stdout(data)
                    continue
                output.add(data.replace(_CHECKED, b""))
                if (room := room - len(data)) < 0:
                    self.stop(reasons.TOO_MUCH_OUTPUT(megabytes=self._limits.output_mb))
                    break
                with self._news:
                    self._checks += _CHECKED in data
                    self._news.notify_all()
        finally:
            with self._news:
                self.has_closed = True
                self._news.notify_all()
            on_stdout(b"")
            self._socket.close()

    def _frames(self) -> Iterator[tuple[int, bytes]]:
        """The engine writes the headers, so a bot cannot choose a size."""
        with suppress(OSError, EOFError, RuntimeError):
            while True:
                stream, size = _FRAME_HEADER.unpack(self._receive(_FRAME_HEADER.size))
                if size:
                    yield stream, self._receive(size)

    def _receive(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            if not (more := self._socket.recv(size - len(data))):
                raise EOFError
            data += more
        return data


def _reason(code: int, limits: Limits) -> Message:
    """By the exit codes of supervisor.sh."""
    return {
        _OUT_OF_MEMORY: reasons.OUT_OF_MEMORY(megabytes=limits.memory_mb),
        202: reasons.TOO_MANY_PROCESSES(most=limits.processes),
        203: reasons.TMP_FULL(megabytes=limits.tmp_mb),
        204: reasons.FOLDER_FULL(megabytes=limits.folder_mb),
        205: reasons.HUNG_UP(),
    }.get(code) or reasons.EXITED(code=code)
