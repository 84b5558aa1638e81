"""Building a bot and starting it once, each in a container, and keeping the result."""

import re
import zlib
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import replace
from typing import IO
from zipfile import BadZipFile, ZipFile

from arena.errors import InputError
from arena.games.game import Seating
from arena.match import reasons
from arena.messages import Message
from arena.sandbox import failures
from arena.sandbox.cache import Built, Cache
from arena.sandbox.capacity import Capacity
from arena.sandbox.containers import Containers, send_folder, supervised
from arena.sandbox.engine import wait_fairly
from arena.sandbox.failures import RunnerFailedError
from arena.sandbox.limits import MB, Limits
from arena.sandbox.output import Output
from arena.sandbox.running_bot import RunningBot
from arena.sandbox.runtime import Runtime
from arena.sandbox.shared_core import SharedCore
from arena.sandbox.source import inflated_size, manifest_of, write_tar

PATIENCE = 60.0
"""Seconds for which a build waits for a core."""

_MISSING_PACKAGE = re.compile(
    r"No module named|No matching distribution|Cannot find (package|module) '[^./]"
    r"|fatal error: \S+: No such file|cannot find -l|package \S+ does not exist"
    r"|can't find crate|no matching package|undeclared crate"
)


class RefusedError(Exception):
    """The bot is at fault before any container is needed."""

    def __init__(self, reason: Message, output: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.output = output


class Builder:
    def __init__(
        self,
        containers: Containers,
        capacity: Capacity,
        cache: Cache,
        runtimes: Mapping[str, Runtime],
        limits: Limits,
    ) -> None:
        self._containers = containers
        self._capacity = capacity
        self._cache = cache
        self._runtimes = runtimes
        self._limits = limits

    def build(self, sha256: str, source: IO[bytes], is_wanted: Callable[[], bool]) -> Built:
        """`source` is a ZIP. Raises `RefusedError`."""
        limits = self._limits
        with self._cache.scratch() as files, self._cache.scratch() as made:
            built = self._read(sha256, source, files)
            memory = max(limits.memory_mb, limits.build_memory_mb if built.manifest.build else 0)
            with self._capacity.hold(memory, PATIENCE) as core:
                if meanwhile := self._cache.find(sha256, [built.runtime]):
                    return meanwhile
                output, failure, folder = Output(), None, files
                if built.manifest.build:
                    fault = self._run_build(built, files, made, core, output, is_wanted)
                    failure, folder = fault and reasons.DID_NOT_BUILD(fault=fault), made
                failure = failure or self._start_once(built, folder, core, output, is_wanted)
            built = replace(built, failure=_explained(failure, built, output), output=str(output))
            # A busy host may be why it was late, so it may try again.
            if not (failure and _is_overtime(failure)):
                self._cache.store(built, folder)
            return built

    def _read(self, sha256: str, source: IO[bytes], files: IO[bytes]) -> Built:
        try:
            with ZipFile(source) as archive:
                manifest = manifest_of(archive)
                if inflated_size(archive) > self._limits.folder_mb * MB:
                    raise RefusedError(reasons.FOLDER_FULL(megabytes=self._limits.folder_mb))
                write_tar(archive, files)
        except InputError as error:
            raise RefusedError(reasons.BAD_MANIFEST(), str(error)) from None
        except (BadZipFile, EOFError, NotImplementedError, RuntimeError, zlib.error):
            raise RunnerFailedError(failures.BAD_SOURCE()) from None
        if not (runtime := self._runtimes.get(manifest.runtime)):
            raise RefusedError(reasons.UNKNOWN_RUNTIME(runtimes=list(self._runtimes)))
        if manifest.protocol == "grpc" and not runtime.takes_grpc:
            raise RefusedError(reasons.LINES_ONLY(runtime=runtime.name))
        return Built(sha256, runtime, manifest, None, "")

    def _run_build(
        self,
        built: Built,
        files: IO[bytes],
        made: IO[bytes],
        core: int,
        output: Output,
        is_wanted: Callable[[], bool],
    ) -> Message | None:
        limits, script = self._limits.for_build(), built.manifest.build
        # A compiler does not make the folder that it is told to write in.
        prelude = "[ -e build ] || mkdir build; " if "build" in script else ""
        command = supervised("build", files, ["sh", "-c", prelude + script])
        disk_errors: list[OSError] = []
        with self._containers.new(built.runtime.image_id, command, core, limits) as container:

            def keep(data: bytes) -> None:
                try:
                    # A sparse file takes no room in the container.
                    if made.tell() > limits.folder_mb * MB:
                        container.stop(reasons.FOLDER_FULL(megabytes=limits.folder_mb))
                    else:
                        made.write(data)
                except OSError as error:
                    disk_errors.append(error)
                except ValueError:
                    # The build was abandoned, and its file is closed.
                    return

            def is_over(seconds: float) -> bool:
                if not is_wanted():
                    raise RunnerFailedError(failures.RESERVATION_LOST())
                return container.has_ended(seconds) or container.has_closed

            container.start(output, keep)
            send_folder(container, files)
            if not wait_fairly(self._containers.engine, is_over, limits.build_seconds):
                container.stop(reasons.OVERTIME(seconds=limits.build_seconds))
            fault = container.examine()
        if disk_errors:
            raise disk_errors[0]
        if made.tell() > limits.folder_mb * MB:
            return reasons.FOLDER_FULL(megabytes=limits.folder_mb)
        return None if fault == reasons.EXITED(code=0) else fault

    def _start_once(
        self,
        built: Built,
        folder: IO[bytes],
        core: int,
        output: Output,
        is_wanted: Callable[[], bool],
    ) -> Message | None:
        bot = RunningBot(built, folder, Seating(2), self._limits, output)
        with closing(SharedCore(self._containers, core, [bot], is_wanted)) as alone:
            alone.start([bot])
        return bot.failure


def _fault_in(failure: Message) -> str:
    return getattr(failure.params.get("fault"), "code", "")


def _is_overtime(failure: Message) -> bool:
    return _fault_in(failure) == reasons.OVERTIME.code


def _explained(failure: Message | None, built: Built, output: Output) -> Message | None:
    has_exited = failure and _fault_in(failure) == reasons.EXITED.code
    if has_exited and _MISSING_PACKAGE.search(str(output)):
        return reasons.MISSING_PACKAGE(runtime=built.runtime.name, holds=built.runtime.holds)
    return failure
