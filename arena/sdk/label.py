"""The label of a Python file: a hash of all that it loads from its folder."""

import hashlib
import importlib.util
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

LABEL_LENGTH = 12

_WRITING = os.O_WRONLY | os.O_RDWR
_READS = ("ctypes.dlopen", "sqlite3.connect")
_NOT_THE_BOTS = ("site-packages", "dist-packages", "__pycache__", ".egg-info", ".dist-info")


class Loading:
    """What is imported, read and written while a file loads."""

    def __init__(self) -> None:
        self._modules_before = set(sys.modules)
        self._read: dict[Path, tuple[int, int] | None] = {}
        self._written: set[Path] = set()

    def hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        """See https://docs.python.org/3/library/audit_events.html."""
        if event == "open":
            self._note(arguments[0], is_written=bool(arguments[2] & _WRITING))
        elif event == "os.rename":
            self._note(arguments[1], is_written=True)
        elif event in _READS or event == "subprocess.Popen":
            self._note(arguments[0], is_written=False)

    def _note(self, name: Any, *, is_written: bool) -> None:
        # It may be a descriptor, or no path at all, and an error here would fail the bot's call.
        with suppress(TypeError, ValueError, OSError):
            path = Path(os.fsdecode(name)).absolute()
            if is_written:
                self._written.add(path)
                return
            # Whether an import opens the source depends on what is cached.
            if path.parent.name == "__pycache__":
                path = Path(importlib.util.source_from_cache(str(path)))
            self._read.setdefault(path, _stamp(path))

    def label(self, path: Path) -> str:
        """Any edit to the file, or to a neighbour that it imports or reads, gives another."""
        imported = (sys.modules[name] for name in set(sys.modules) - self._modules_before)
        sources = _sources(path, imported)
        data = self._only_read(path.parent.resolve()) - {file.resolve() for file in sources}
        digest = hashlib.sha256()
        for file in [*sorted(sources), *sorted(data)]:
            with suppress(OSError), file.open("rb") as lines:
                for line in lines:
                    digest.update(line.replace(b"\r\n", b"\n"))
        return digest.hexdigest()[:LABEL_LENGTH]

    def _only_read(self, folder: Path) -> set[Path]:
        unchanged = (f for f, stamp in self._read.items() if stamp and stamp == _stamp(f))
        files = set(map(_located, unchanged)) - set(map(_located, self._written))
        return {file.resolve() for file in files if _belongs_to(folder, file)}


_listening: list[Loading] = []


@contextmanager
def watched() -> Iterator[Loading]:
    _add_audit_hook()
    _listening.append(loading := Loading())
    try:
        yield loading
    finally:
        _listening.remove(loading)


@cache
def _add_audit_hook() -> None:
    """Once, because a hook can never be removed."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if _listening:
            _listening[-1].hear(event, arguments)

    sys.addaudithook(hook)


def _sources(path: Path, imported: Iterable[ModuleType]) -> set[Path]:
    files = {Path(getattr(module, "__file__", None) or path) for module in imported}
    own = [f for f in files if f.is_relative_to(path.parent) and "site-packages" not in f.parts]
    return {path, *own}


def _stamp(file: Path) -> tuple[int, int] | None:
    try:
        return (file.stat().st_mtime_ns, file.stat().st_size) if file.is_file() else None
    except OSError:
        return None


def _located(file: Path) -> Path:
    """A link in the folder counts as the folder's, wherever it leads."""
    return file.parent.resolve() / file.name


def _belongs_to(folder: Path, file: Path) -> bool:
    """A bot in a home folder has Python itself beside it, and other programs' settings."""
    if not file.is_relative_to(folder):
        return False
    pythons = {Path(sys.prefix).resolve(), Path(sys.base_prefix).resolve()}
    if any(file.is_relative_to(each) and not folder.is_relative_to(each) for each in pythons):
        return False
    parts = file.relative_to(folder).parts
    return not any(part.startswith(".") or part.endswith(_NOT_THE_BOTS) for part in parts)
