"""Which of a folder's files are the bot, and the hash that names its version."""

import hashlib
import os
import unicodedata
from collections.abc import Mapping
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from arena.errors import InputError

MAX_FILES = 10_000

BUILD_FOLDERS = ("build", "target")
"""At the top of a folder that has a build command."""
IGNORED = (
    *(".*", "__pycache__", "node_modules", "__macosx", "venv", "arena-data"),
    *("*.pyc", "*.o", "*~", "thumbs.db", "desktop.ini", "*.arenalog", "*.decision", "*.log"),
)


def is_part_of_bot(path: PurePosixPath, *, is_built: bool) -> bool:
    """`path` is that of a file or a folder, from the top of the bot's folder."""
    if is_built and path.parts[0] in BUILD_FOLDERS:
        return False
    return not any(fnmatchcase(part.lower(), each) for part in path.parts for each in IGNORED)


def bot_files(folder: Path, *, is_built: bool) -> dict[str, Path]:
    """By their names in the bot, which are the same on every system."""
    files: dict[str, Path] = {}
    for parent, folders, names in os.walk(folder):
        here = PurePosixPath(Path(parent).relative_to(folder).as_posix())
        folders[:] = [
            name
            for name in folders
            if is_part_of_bot(here / name, is_built=is_built)
            and not os.path.lexists(Path(parent, name, "pyvenv.cfg"))
        ]
        for name in names:
            if is_part_of_bot(here / name, is_built=is_built) and Path(parent, name).is_file():
                files[unicodedata.normalize("NFC", str(here / name))] = Path(parent, name)
        if len(files) > MAX_FILES:
            raise InputError(
                f"{folder} holds over {MAX_FILES:,} files: give the bot a folder of its own"
            )
    return files


def version_of(digests: Mapping[str, str]) -> str:
    """From each file's SHA-256 in hexadecimal, by its name in the bot."""
    listing = "".join(f"{digests[name]} {name}\0" for name in sorted(digests))
    return hashlib.sha256(listing.encode(errors="surrogateescape")).hexdigest()


def folder_version(folder: Path, *, is_built: bool) -> str:
    files = bot_files(folder, is_built=is_built)
    return version_of({name: file_digest(file) for name, file in files.items()})


def file_digest(file: Path) -> str:
    try:
        with file.open("rb") as opened:
            return hashlib.file_digest(opened, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"cannot read {file} ({error.strerror}): check its permissions") from None
