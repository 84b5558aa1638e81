"""The Zstandard frame around a log, and finding a log's parts without parsing them.

Parsed messages take up to thirty times their bytes, and protobuf has no limit on their number. So
nothing that a stranger may have written is parsed until it has been cut down to a known size.
"""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import BinaryIO, NamedTuple

import zstandard

from arena.errors import InputError
from arena.messages import Phrase

MAX_BYTES = 2**30
"""Once inflated."""
ANY_FILE_MAY_HOLD = 32 * 2**20
"""More than the longest header, which alone can be very repetitive."""
MAX_RATIO = 128
"""Real logs inflate about threefold, and no way of playing can compress their shuffles."""

NOT_A_LOG = Phrase(
    "not-a-log", "this is not a match log: use a file from a match's page, or from arena play --log"
)
DAMAGED = Phrase("log-damaged", "this log is cut short or damaged: download it again")
TOO_LARGE = Phrase(
    "log-too-large", "this log inflates to more than any match could: download it again"
)

_PIECE = 2**20
_VARINT, _DELIMITED = 0, 2
_FIXED_SIZES = {1: 8, 5: 4}


class LogError(InputError):
    """The bytes cannot be read as a log. Whether a readable log is true is for `verify`."""


class Field(NamedTuple):
    number: int
    content: memoryview
    whole: memoryview
    """With its tag and length."""


def deflate(plain: bytes) -> bytes:
    data = zstandard.ZstdCompressor(level=6, write_checksum=True).compress(plain)
    if len(plain) > _room_in(data):
        raise LogError("this match is too long for a log: play fewer games")
    return data


def read_frame(file: BinaryIO) -> bytes:
    """In pieces, since one read reserves all that it asks for. A foreign file may be endless."""
    pieces = [file.read(_PIECE)]
    if pieces[0].startswith(zstandard.FRAME_HEADER):
        pieces += islice(iter(partial(file.read, _PIECE), b""), MAX_BYTES // _PIECE)
    return b"".join(pieces)


def inflate(data: bytes) -> memoryview:
    if not data.startswith(zstandard.FRAME_HEADER):
        raise LogError(NOT_A_LOG())
    try:
        # The frame states its size, and inflating stops there.
        size = zstandard.frame_content_size(data)
        if size > _room_in(data):
            raise LogError(TOO_LARGE())
        if size <= 0:
            raise LogError(NOT_A_LOG())
        return memoryview(zstandard.ZstdDecompressor().decompress(data, allow_extra_data=False))
    except zstandard.ZstdError:
        raise LogError(DAMAGED()) from None


def _room_in(data: bytes) -> int:
    return min(ANY_FILE_MAY_HOLD + MAX_RATIO * len(data), MAX_BYTES)


def fields(message: memoryview, most: int) -> Iterator[Field]:
    """The fields of a serialised message, which may have `most` of them."""
    end = 0
    for _ in range(most):
        if end == len(message):
            return
        start = end
        tag, content = _varint(message, start)
        number, kind = divmod(tag, 8)
        if kind == _DELIMITED:
            size, content = _varint(message, content)
            end = content + size
        elif kind == _VARINT:
            _, end = _varint(message, content)
        elif kind in _FIXED_SIZES:
            end = content + _FIXED_SIZES[kind]
        else:
            raise LogError(NOT_A_LOG())
        if not number or end > len(message):
            raise LogError(NOT_A_LOG())
        yield Field(number, message[content:end], message[start:end])
    if end < len(message):
        raise LogError(TOO_LARGE())


def _varint(message: memoryview, start: int) -> tuple[int, int]:
    """Its value, and where it ends."""
    value = 0
    for length, byte in enumerate(message[start : start + 10]):
        value |= (byte & 0x7F) << 7 * length
        if byte < 0x80:
            return value, start + length + 1
    raise LogError(NOT_A_LOG())
