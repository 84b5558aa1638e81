"""Backups by their file's name, where `-` is standard output or input."""

import os
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings

from arena.errors import InputError
from arena.text import clean_line, counted
from workers.backup import schema
from workers.backup.archive import Archive, is_backup
from workers.backup.restoring import restore
from workers.backup.saving import save
from workers.environment import explaining_database, require_arena, using_data_folder

STREAM = "-"


def back_up_to(name: str) -> str:
    """Returns what to tell the organiser, as does `restore_from`."""
    require_arena()
    if not os.environ.get("ARENA_SECRET_KEY") and not settings.SECRET_KEY_FILE.is_file():
        raise InputError(
            f"the site's key is not in {settings.DATA_DIR}: name the arena's folder with --data, "
            "or set ARENA_SECRET_KEY as the site has it"
        )
    where = "standard output" if name == STREAM else name
    try:
        with _writing(name) as file, explaining_database():
            counts = save(file)
    except OSError as error:
        raise InputError(f"cannot write to {where} ({error.strerror}): choose another") from None
    return (
        f"Backed up {_summary(counts)} to {where}.\n"
        "It holds the site's key and the passwords' hashes: keep it private."
    )


def restore_from(name: str, *, replace: bool) -> str:
    with _reading(name) as archive:
        if not schema.are_known(archive.header.migrations):
            raise archive.too_new()
        with _installing_key(archive.header.key), explaining_database():
            counts = restore(archive, replace=replace)
    made = f"{archive.header.made_at:%Y-%m-%d %H:%M} UTC"
    return (
        f"Restored {_summary(counts)}, and the site's key, as they were at {made} "
        f"(release {clean_line(archive.header.release, 40)})."
    )


def _summary(counts: Counter[str]) -> str:
    leagues = counted(counts["leagues.league"], "league")
    accounts = counted(counts["accounts.user"], "account")
    return f"{leagues}, {accounts} and {counted(counts['leagues.matchlog'], 'log')}"


@contextmanager
def _writing(name: str) -> Iterator[IO[bytes]]:
    path = Path(name)
    if name == STREAM:
        if sys.stdout.isatty():
            raise InputError("a backup is not for a terminal: add > FILE, and in Compose -T")
        yield sys.stdout.buffer
    elif path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
    else:
        if path.exists() and path.stat().st_size:
            with path.open("rb") as old:
                if not is_backup(old):
                    raise InputError(f"{name} is there and is not a backup: choose another name")
        with _replacing(path.resolve()) as file:
            yield file


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that takes its name once it is whole."""
    handle, name = tempfile.mkstemp(prefix=f"{path.name}.", suffix=".part", dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


@contextmanager
def _reading(name: str) -> Iterator[Archive]:
    if name == STREAM and sys.stdin.isatty():
        raise InputError("no backup is on standard input: add < FILE, and in Compose -T")
    where = "standard input" if name == STREAM else name
    with ExitStack() as stack:
        try:
            file = (
                sys.stdin.buffer if name == STREAM else stack.enter_context(Path(name).open("rb"))
            )
            # It is read twice: nothing is touched until it is known to be whole.
            if not file.seekable():
                pipe, file = file, stack.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(pipe, file)
            archive = Archive(where, file)
        except OSError as error:
            raise InputError(f"cannot read {where} ({error.strerror}): check the path") from None
        yield archive


@contextmanager
def _installing_key(key: str) -> Iterator[None]:
    """It is written first, so that the database is never replaced where its key cannot be."""
    given = os.environ.get("ARENA_SECRET_KEY")
    if given and key != settings.SECRET_KEY:
        raise InputError(
            "ARENA_SECRET_KEY is not the backup's key, so every session and bot's token would "
            "fail: unset it, here and for the site, and the backup's goes into the data folder"
        )
    with ExitStack() as stack:
        with using_data_folder():
            # Whoever keeps the key in the environment may not want it on this disk.
            if not given or settings.SECRET_KEY_FILE.exists():
                file = stack.enter_context(_replacing(settings.SECRET_KEY_FILE))
                file.write(key.encode())
                file.flush()
        yield
