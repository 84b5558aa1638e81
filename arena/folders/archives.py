"""Listing the files of a ZIP that a stranger made, without unpacking it."""

import io
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import IO, NamedTuple

from arena.errors import InputError
from arena.messages import Phrase
from arena.text import quoted

MAX_INDEX_BYTES = 4 * 2**20
"""Room for the names of about 30,000 files, those that are then left out included."""
PIECE = 2**18

_IS_ENCRYPTED, _IS_UTF_8 = 0x1, 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError)

_NOT_A_ZIP = Phrase("zip-damaged", "the ZIP is damaged or cut short: make it again")
_CROWDED = Phrase(
    "zip-crowded", "the ZIP lists too many files: make it without .venv, .git and node_modules"
)
_LOCKED = Phrase("zip-encrypted", "%(name)s has a password: make the ZIP without one")
_METHOD = Phrase(
    "zip-method", "%(name)s is compressed in an unusual way: make the ZIP with Deflate"
)


class File(NamedTuple):
    name: str
    """Its path as it was given, which nothing has checked."""
    size: int
    read: Callable[[], Iterator[bytes]]
    is_link: bool = False


class _SmallReads(io.BufferedReader):
    """zipfile reads the whole index at once, and makes an object of each line."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > MAX_INDEX_BYTES:
            raise InputError(_CROWDED())
        return super().read(size)


def files_in_zip(file: IO[bytes]) -> list[File]:
    try:
        archive = zipfile.ZipFile(_SmallReads(file))  # type: ignore[arg-type]
    except _DAMAGE:
        raise InputError(_NOT_A_ZIP()) from None
    return [
        File(_name(each), each.file_size, partial(_read, archive, each), _is_link(each))
        for each in archive.infolist()
        if not each.filename.endswith(("/", "\\"))
    ]


def _name(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, and zipfile then reads code page 437."""
    if not member.flag_bits & _IS_UTF_8:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _is_link(member: zipfile.ZipInfo) -> bool:
    return stat.S_ISLNK(member.external_attr >> 16)


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """No more than its stated size. Only Deflate can be inflated a piece at a time."""
    if member.flag_bits & _IS_ENCRYPTED:
        raise InputError(_LOCKED(name=quoted(member.filename)))
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(_METHOD(name=quoted(member.filename)))
    try:
        with archive.open(member) as opened:
            yield from iter(partial(opened.read, PIECE), b"")
    except _DAMAGE:
        raise InputError(_NOT_A_ZIP()) from None
