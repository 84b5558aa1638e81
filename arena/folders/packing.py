"""Making one checked ZIP of a bot, from a file, a folder or a ZIP as people make them."""

import hashlib
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from arena.errors import InputError
from arena.folders import manifest
from arena.folders.archives import PIECE, File, files_in_zip
from arena.folders.files import bot_files, is_part_of_bot, version_of
from arena.messages import Phrase
from arena.text import quoted

DEFAULT_MEGABYTES = 50
MAX_FILES = 2000
MAX_PATH_BYTES = 200
PYTHON_FILE = "bot.py"

_FILE_MODE = 0o100755
"""Every file may be run. Windows keeps no such bit, and a version is only names and bytes."""
_UNUSABLE = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")

_WRONG_KIND = Phrase(
    "upload-wrong-kind",
    "%(name)s is neither a .py file nor a .zip: give the bot's folder, with its bot.toml",
)
_CLIMBS = Phrase(
    "upload-path-climbs", "%(name)s lies outside the bot's folder: make the ZIP from inside it"
)
_BAD_NAME = Phrase(
    "upload-bad-name", "%(name)s is too long or too odd for a file's name: rename that file"
)
_LINK = Phrase("upload-link", "%(name)s is a link: put a copy of the file in its place")
_TWICE = Phrase("upload-name-twice", "%(name)s is there twice: keep one")
_NO_BOT = Phrase(
    "upload-no-bot",
    "there is no bot.py and no bot.toml in its top folder: "
    "call the file that has decide bot.py, or for another language add a bot.toml",
)
_TOO_MANY = Phrase(
    "upload-too-many-files", "it has over %(most)d files: leave out what the bot does not need"
)
TOO_LARGE = Phrase(
    "upload-too-large",
    "its files come to over %(megabytes)d MB, and the largest is %(name)s: leave out what the "
    "bot does not need",
)
_BAD_MANIFEST = Phrase("upload-bad-manifest", "bot.toml: %(problem)s")

Tree = dict[PurePosixPath, File]


@dataclass(frozen=True)
class Packed:
    sha256: str
    """Of its files' names and bytes, so it is the same however they were handed in."""
    data: bytes = field(repr=False)
    runtime: str
    name: str
    """What `bot.toml` calls it, if anything."""


def pack_path(path: Path, megabytes: int) -> Packed:
    try:
        if not path.is_dir():
            with path.open("rb") as file:
                return pack_file(path.name, file, megabytes)
        is_built = bool(manifest.read_manifest(path).build)
        files = bot_files(path, is_built=is_built).items()
        return pack([File(n, f.stat().st_size, partial(_read, f)) for n, f in files], megabytes)
    except OSError as error:
        where = error.filename or path
        raise InputError(f"cannot read {where} ({error.strerror}): check the path") from None


def pack_file(name: str, file: IO[bytes], megabytes: int) -> Packed:
    if name.lower().endswith(".zip"):
        return pack(files_in_zip(file), megabytes)
    if not name.lower().endswith(".py"):
        raise InputError(_WRONG_KIND(name=quoted(name)))
    return pack_joined([(PYTHON_FILE, file.seek(0, io.SEEK_END))], file, megabytes)


def pack_joined(listing: Sequence[tuple[str, int]], file: IO[bytes], megabytes: int) -> Packed:
    """`file` holds one file after another, with the paths and the sizes of `listing`."""
    files, start = [], 0
    for name, size in listing:
        files.append(File(name, size, partial(_read_part, file, start, size)))
        start += size
    return pack(files, megabytes)


def pack(files: Iterable[File], megabytes: int) -> Packed:
    """Nothing but `bot.toml` is read until the files' names, number and sizes have passed."""
    tree = _unwrapped(_without_clutter(_tree(files)))
    settings = _manifest(tree)
    is_built = bool(settings.build)
    tree = {path: file for path, file in tree.items() if is_part_of_bot(path, is_built=is_built)}
    _check(tree, megabytes)
    packed, digests = io.BytesIO(), {}
    with zipfile.ZipFile(packed, "w") as archive:
        for path, file in sorted(tree.items()):
            member, digest = zipfile.ZipInfo(str(path)), hashlib.sha256()
            member.external_attr, member.create_system = _FILE_MODE << 16, 3
            member.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(member, "w") as target:
                for piece in file.read():
                    target.write(piece)
                    digest.update(piece)
            digests[str(path)] = digest.hexdigest()
    return Packed(version_of(digests), packed.getvalue(), settings.runtime, settings.name)


def _tree(files: Iterable[File]) -> Tree:
    tree: Tree = {}
    for file in files:
        path = PurePosixPath(unicodedata.normalize("NFC", file.name).replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts or re.match("[A-Za-z]:/", str(path)):
            raise InputError(_CLIMBS(name=quoted(file.name)))
        if not path.parts or len(file.name) > 10 * MAX_PATH_BYTES:
            raise InputError(_BAD_NAME(name=quoted(file.name)))
        if path in tree:
            raise InputError(_TWICE(name=quoted(file.name)))
        tree[path] = file
    return tree


def _without_clutter(tree: Tree) -> Tree:
    environments = tuple(f"{path.parent}/" for path in tree if path.name == "pyvenv.cfg")
    return {
        path: file
        for path, file in tree.items()
        if is_part_of_bot(path, is_built=False) and not str(path).startswith(environments[:100])
    }


def _unwrapped(tree: Tree) -> Tree:
    """Without the folders that only hold it. A lone Python file is the bot, whatever its name."""
    if len(tree) == 1 and next(iter(tree)).suffix.lower() == ".py":
        return {PurePosixPath(PYTHON_FILE): next(iter(tree.values()))}
    levels = zip(*(path.parts[:-1] for path in tree), strict=False)
    depth = next(
        (number for number, names in enumerate([*levels, ()]) if len(set(names)) != 1),
    )
    return {PurePosixPath(*path.parts[depth:]): file for path, file in tree.items()}


def _manifest(tree: Tree) -> manifest.Manifest:
    top = {path.name: file for path, file in tree.items() if len(path.parts) == 1}
    by_lower_name = {name.lower(): file for name, file in sorted(top.items())}
    if not {PYTHON_FILE, manifest.FILE_NAME, f"{manifest.FILE_NAME}.txt"} & set(by_lower_name):
        raise InputError(_NO_BOT())
    file = by_lower_name.get(manifest.FILE_NAME)
    data = next(file.read(), b"") if file else None
    try:
        return manifest.parse_manifest(data, top)
    except InputError as error:
        raise InputError(_BAD_MANIFEST(problem=error.message)) from None


def _check(tree: Tree, megabytes: int) -> None:
    if len(tree) > MAX_FILES:
        raise InputError(_TOO_MANY(most=MAX_FILES))
    for path, file in tree.items():
        name = quoted(str(path))
        if _UNUSABLE.search(str(path)) or len(str(path).encode()) > MAX_PATH_BYTES:
            raise InputError(_BAD_NAME(name=name))
        if file.is_link:
            raise InputError(_LINK(name=name))
        if folder := next((parent for parent in path.parents if parent in tree), None):
            raise InputError(_TWICE(name=quoted(str(folder))))
    if sum(file.size for file in tree.values()) > megabytes * 10**6:
        largest = max(tree, key=lambda path: tree[path].size)
        raise InputError(TOO_LARGE(megabytes=megabytes, name=quoted(str(largest))))


def _read(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(partial(file.read, PIECE), b"")


def _read_part(file: IO[bytes], start: int, size: int) -> Iterator[bytes]:
    file.seek(start)
    while piece := file.read(min(size, PIECE)):
        size -= len(piece)
        yield piece
