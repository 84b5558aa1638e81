"""The sizes that a backup's lines may have."""

import hashlib
import io
import json
import tracemalloc
from base64 import b64decode
from datetime import UTC, datetime
from random import Random

import pytest
import zstandard

from arena.errors import InputError
from arena.match.contestant import MAX_NOTES_BYTES
from arena.match.record import Note
from workers.backup.archive import ANY_LINE_MAY_HOLD, Archive, Header, write

MIB = 2**20
HEADER = Header(release="1", made_at=datetime.now(UTC), migrations=[], key="key")


def written(*records):
    write(file := io.BytesIO(), HEADER, records)
    return file


def with_a_huge_line(start):
    """Its checksum is right, so that only its size speaks against it."""
    packer, digest, file = zstandard.ZstdCompressor().compressobj(), hashlib.sha256(), io.BytesIO()
    for piece in [start, *[b"0" * MIB] * 64, b'"]\n']:
        digest.update(piece)
        file.write(packer.compress(piece))
    file.write(packer.compress(b'{"sha256":"%s"}\n' % digest.hexdigest().encode()) + packer.flush())
    return file


@pytest.mark.parametrize("line", ["the header", "a row"])
def test_a_small_file_with_a_huge_line_is_refused_before_the_line_is_held(line):
    header = json.dumps({"card-arena-backup": 1} | HEADER.model_dump(mode="json")).encode()
    file = with_a_huge_line(header + b'\n["' if line == "a row" else header[:-1] + b',"more":["')
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="damaged"):
            Archive("bomb", file)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < ANY_LINE_MAY_HOLD


@pytest.mark.parametrize("mebibytes", [20, pytest.param(383, marks=pytest.mark.slow)])
def test_a_log_of_any_size_that_a_line_can_hold_comes_back(mebibytes):
    chance = Random(1)
    log = b"".join(chance.randbytes(MIB) for _ in range(mebibytes))
    (((text,), _),) = Archive("large", written([log])).records()
    assert hashlib.sha256(b64decode(text)).digest() == hashlib.sha256(log).digest()


def test_the_most_repetitive_notes_come_back():
    notes = [Note(10_000, 10_000, '"', is_error=False)._asdict()] * 2 * MAX_NOTES_BYTES
    ((row, _),) = Archive("notes", written([1, notes])).records()
    assert row == [1, notes]


def test_a_row_that_could_not_be_restored_is_not_backed_up():
    with pytest.raises(InputError, match="too much to restore"):
        written(["0" * 2 * ANY_LINE_MAY_HOLD])
