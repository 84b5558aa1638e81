"""The results of builds, on the runner's disk. The least recently used go first."""

import hashlib
import json
import os
import secrets
import shutil
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, fields
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from filelock import FileLock, Timeout

from arena.errors import InputError
from arena.folders.manifest import Manifest
from arena.messages import Message
from arena.sandbox import failures
from arena.sandbox.failures import RunnerFailedError, pack, unpack
from arena.sandbox.limits import MB, Limits
from arena.sandbox.runtime import Runtime

_BLOCK = 4096


@dataclass(frozen=True)
class Built:
    sha256: str
    runtime: Runtime
    manifest: Manifest
    failure: Message | None
    output: str


class Cache:
    """A build is a JSON file, and if it succeeded a tar, which is never unpacked on this host."""

    def __init__(self, folder: Path, megabytes: int, limits: Limits) -> None:
        self._builds = folder / "builds"
        self._room = megabytes * MB
        # Other limits might give another result, and another release may store it otherwise.
        self._salt = f"{limits} {version('card-arena')} {[f.name for f in fields(Manifest)]}"
        self._writing = threading.Lock()
        self._ownership = FileLock(folder / "lock", thread_local=False)
        try:
            self._builds.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._ownership.acquire(blocking=False)
            self.owner = _identity(folder / "id")
        except Timeout:
            raise InputError(
                f"another runner is using {folder}: stop it, or set ARENA_RUNNER_CACHE to another"
            ) from None
        except OSError as error:
            raise InputError(
                f"cannot write in {folder} ({error.strerror}): set ARENA_RUNNER_CACHE to another"
            ) from None

    def close(self) -> None:
        self._ownership.release()

    def scratch(self) -> IO[bytes]:
        return TemporaryFile(dir=self._builds)

    def find(self, sha256: str, runtimes: Iterable[Runtime]) -> Built | None:
        for runtime in runtimes:
            file = self._path(sha256, runtime, ".json")
            with suppress(FileNotFoundError, ValueError):
                stored = json.loads(file.read_bytes())
                failure = unpack(stored["failure"])
                os.utime(file)
                if not failure:
                    os.utime(file.with_suffix(".tar"))
                manifest = {
                    key: tuple(value) if isinstance(value, list) else value
                    for key, value in stored["manifest"].items()
                }
                return Built(sha256, runtime, Manifest(**manifest), failure, stored["output"])  # type: ignore[arg-type]
        return None

    def open(self, built: Built) -> IO[bytes] | None:
        """It can still be read after it has been evicted."""
        try:
            return self._path(built.sha256, built.runtime, ".tar").open("rb")
        except FileNotFoundError:
            return None

    def store(self, built: Built, folder: IO[bytes]) -> None:
        file = self._path(built.sha256, built.runtime, ".json")
        stored = {
            "manifest": asdict(built.manifest),
            "failure": pack(built.failure),
            "output": built.output,
        }
        with self._writing:
            self._make_room(len(built.output) + (0 if built.failure else folder.seek(0, 2)))
            if not built.failure:
                folder.seek(0)
                with self._replacing(file.with_suffix(".tar")) as tar:
                    shutil.copyfileobj(folder, tar)
            with self._replacing(file) as record:
                record.write(json.dumps(stored).encode())

    @contextmanager
    def _replacing(self, file: Path) -> Iterator[IO[bytes]]:
        draft = self._builds / "draft"
        with draft.open("wb") as opened:
            yield opened
            opened.flush()
            # A tar that a power cut had shortened would be blamed on its bot.
            os.fsync(opened.fileno())
        draft.replace(file)

    def _make_room(self, size: int) -> None:
        found = sorted(
            (stat.st_mtime, file, stat.st_size + _BLOCK)
            for file in self._builds.glob("*.*")
            for stat in [file.stat()]
        )
        excess = size + sum(taken for _, _, taken in found) - self._room
        for _, file, taken in found:
            if excess > 0:
                # Windows keeps a file that a match has open.
                with suppress(PermissionError):
                    file.unlink()
                    excess -= taken

    def _path(self, sha256: str, runtime: Runtime, suffix: str) -> Path:
        key = f"{sha256} {runtime.name} {runtime.image_id} {self._salt}"
        return self._builds / (hashlib.sha256(key.encode()).hexdigest() + suffix)


def _identity(file: Path) -> str:
    if not file.exists() or not file.stat().st_size:
        file.write_text(secrets.token_hex(16), encoding="ascii")
    return file.read_text(encoding="ascii")


@contextmanager
def disk_failures() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RunnerFailedError(failures.DISK_FAILED(words=error.strerror or "")) from None
