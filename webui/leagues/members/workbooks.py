"""The open sheet of an .xlsx workbook, as tab-separated text with a line for each of its rows."""

import csv
import io
import re
import warnings
import zipfile
from itertools import islice
from typing import Any, NamedTuple

from arena.errors import InputError
from arena.folders.archives import files_in_zip
from arena.messages import Phrase
from arena.sheets import MAX_LINES

MAX_MEGABYTES = 16
"""Unpacked, and without its pictures."""
MAX_TAGS = 1_000_000
"""What costs time and memory. A cell takes four, and a text four more."""
MAX_COLUMNS = 500

_TOO_LARGE = Phrase(
    "workbook-too-large",
    'the workbook holds far more than a roster: save the sheet with the people as "CSV UTF-8"',
)
_UNREADABLE = Phrase(
    "workbook-unreadable",
    'this is a zip file, and no .xlsx workbook that can be read: save it as .xlsx or "CSV UTF-8"',
)


class Worksheet(NamedTuple):
    text: str
    title: str
    is_alone: bool


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_workbook(data: bytes) -> Worksheet:
    # Here, because it would add a quarter of a second to the start of every service.
    import openpyxl

    parts = _unpacked(data)
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(parts, read_only=True, data_only=True, keep_links=False)
            sheet: Any = book.active if book.active in book.worksheets else book.worksheets[0]
            return Worksheet(_text(sheet), sheet.title, len(book.worksheets) == 1)
    except InputError:
        raise
    except Exception:  # noqa: BLE001 - openpyxl has no error of its own for a damaged file
        raise InputError(_UNREADABLE()) from None


def _unpacked(data: bytes) -> io.BytesIO:
    """openpyxl would inflate a part whole, whatever size the archive claims for it."""
    files = {f.name: f for f in files_in_zip(io.BytesIO(data)) if f.name.endswith(("xml", "rels"))}
    if sum(file.size for file in files.values()) > MAX_MEGABYTES * 10**6:
        raise InputError(_TOO_LARGE())
    stored, tags = io.BytesIO(), 0
    with zipfile.ZipFile(stored, "w") as archive:
        for name, file in files.items():
            archive.writestr(name, part := b"".join(file.read()))
            tags += part.count(b"<")
    if tags > MAX_TAGS:
        raise InputError(_TOO_LARGE())
    return stored


def _text(sheet: Any) -> str:
    # Many programs state the sheet's size wrongly.
    sheet.reset_dimensions()
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    cells = 0
    for row in islice(sheet.iter_rows(), MAX_LINES):
        writer.writerow(map(_shown, row[:MAX_COLUMNS]))
        # One long text can fill every cell, and a far cell makes a row of empty ones.
        cells += len(row)
        if text.tell() > MAX_MEGABYTES * 10**6 or cells > 5 * MAX_TAGS:
            raise InputError(_TOO_LARGE())
    return text.getvalue()


def _shown(cell: Any) -> str:
    """An id is often a number, with a format that gives it back its leading zeros."""
    value = cell.value
    if isinstance(value, int | float) and value == int(value):
        zeros = re.fullmatch("0{1,30}", cell.number_format or "")
        return str(int(value)).zfill(len(zeros[0]) if zeros else 0)
    return "" if value is None else " ".join(str(value)[:2000].split())
