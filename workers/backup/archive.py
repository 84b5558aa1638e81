"""The file: lines of JSON, compressed by Zstandard.

A header comes first. Each table is an object that names it, followed by an array for each row.
The last line has the SHA-256 of all the others, since a cut file decompresses without complaint.
"""

import base64
import hashlib
import io
import json
from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import IO, Any

import zstandard
from django.utils.duration import duration_string
from pydantic import AwareDatetime, BaseModel, Field

from arena.errors import InputError

FORMAT = 1
MAX_LINE_BYTES = 2**29
"""A row is a line."""
ANY_LINE_MAY_HOLD = 2**24
"""More than the longest row that can be very repetitive, which is a bot's notes in one match."""
MAX_RATIO = 8
"""Only a log is longer than that. It is compressed already, so its line shrinks by a quarter."""
_PIECE = 2**20
_FORMAT_KEY = "card-arena-backup"
_OPENING = f'{{"{_FORMAT_KEY}":'.encode()


class Header(BaseModel):
    release: str
    made_at: AwareDatetime
    migrations: list[tuple[str, str]]
    key: str = Field(min_length=1, repr=False)


def _longest_line(file_bytes: int) -> int:
    """So that a small file cannot ask for much memory."""
    return min(ANY_LINE_MAY_HOLD + MAX_RATIO * file_bytes, MAX_LINE_BYTES)


def write(file: IO[bytes], header: Header, records: Iterable[object]) -> None:
    digest = hashlib.sha256()
    compressor = zstandard.ZstdCompressor().compressobj()
    written = 0

    def put(record: object) -> None:
        nonlocal written
        line = _line(record)
        digest.update(line)
        written += file.write(compressor.compress(line))
        if len(line) > _longest_line(written):
            raise InputError(f"a row has {len(line) >> 20} MiB, too much to restore: delete it")

    put({_FORMAT_KEY: FORMAT} | header.model_dump(mode="json"))
    for record in records:
        put(record)
    put({"sha256": digest.hexdigest()})
    file.write(compressor.flush())
    file.flush()


def _line(record: object) -> bytes:
    return json.dumps(record, separators=(",", ":"), default=_as_text).encode() + b"\n"


def _as_text(value: object) -> str:
    """What its field's `to_python` reads back, to the last digit."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return duration_string(value) if isinstance(value, timedelta) else str(value)


def is_backup(file: IO[bytes]) -> bool:
    """By its first bytes alone."""
    try:
        return _inflated(file).read(len(_OPENING)) == _OPENING
    except zstandard.ZstdError:
        return False


def _inflated(file: IO[bytes]) -> io.BufferedReader:
    file.seek(0)
    stream = zstandard.ZstdDecompressor().stream_reader(file, closefd=False)
    return io.BufferedReader(stream)


class Archive:
    """A file that has been read to its end and found whole."""

    def __init__(self, name: str, file: IO[bytes]) -> None:
        self.name, self._file = name, file
        if not is_backup(file):
            raise InputError(
                f"{name} is not a backup, or its start is damaged: give a file from arena backup"
            )
        try:
            first = json.loads(_inflated(file).readline(_PIECE))
            if first[_FORMAT_KEY] != FORMAT:
                raise self.too_new()
            self.header = Header.model_validate(first)
            whole = self._is_whole()
        except (zstandard.ZstdError, ValueError, RecursionError):
            whole = False
        if not whole:
            raise InputError(f"{name} is damaged or cut short: copy it again, or use another")

    def too_new(self) -> InputError:
        return InputError(f"{self.name} is from a later release: upgrade Card Arena, then restore")

    def records(self) -> Iterator[tuple[Any, int]]:
        """What is between the header and the last line, each with its size."""
        lines = _inflated(self._file)
        next(lines)
        line = next(lines)
        for following in lines:
            yield json.loads(line), len(line)
            line = following

    def _is_whole(self) -> bool:
        """Read in pieces, so that no line is held before it is known to be of a real size."""
        longest = _longest_line(self._file.seek(0, io.SEEK_END))
        stream = _inflated(self._file)
        digest, last, length = hashlib.sha256(), b"", 0
        while piece := stream.readline(_PIECE):
            length = len(piece) + (0 if last.endswith(b"\n") else length)
            if length > longest:
                return False
            digest.update(last)
            last = piece
        return length == len(last) and last == _line({"sha256": digest.hexdigest()})
