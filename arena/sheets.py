"""Text files and tables as Notepad and spreadsheets save them, and tables for them to open.

An error here names a line but no file: the caller knows what the file is called.
"""

import csv
import difflib
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from numbers import Number
from typing import NamedTuple

from arena.errors import InputError
from arena.messages import Message, Phrase
from arena.text import quoted

MAX_BYTES = 64 * 2**20
MAX_LINES = 2**20
"""As many rows as a spreadsheet holds."""
MAX_LINE_LENGTH = 50_000
HEADER_WITHIN = 50
"""The header is looked for in this many lines at the top."""

# Left to choose among all encodings, chardet misreads a short file in Windows-1252.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w"\n ])"?[,;\t ]*$', re.IGNORECASE)
# No decoded text holds this, so splitting by it leaves each line whole.
_NO_SEPARATOR = "\x1f"
# Apostrophes of the text's own are matched too, so that ours can always be told from them.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@])")

_TOO_LARGE = Phrase("file-too-large", "the file is larger than %(most)s MiB: split it")
_NOT_TEXT = Phrase(
    "file-not-text", 'this is %(kind)s: save it as plain text (in a spreadsheet, as "CSV UTF-8")'
)
_ZIP = Phrase("zip-file", "a workbook (.xlsx, .ods) or another zip file")
_PDF = Phrase("pdf-file", "a PDF file")
_RICH_TEXT = Phrase("rich-text-file", "a rich text file")
_BINARY = Phrase(
    "binary-file", "a binary file (an image or an old .xls, say), or text in an unknown encoding"
)
_EMPTY = Phrase("sheet-empty", "the file is empty: give it a line of headings and some rows")
_TOO_MANY_LINES = Phrase("sheet-too-many-lines", "the file has more than 1,048,576 lines: split it")
_LONG_LINE = Phrase(
    "sheet-line-too-long",
    "line %(line)s is longer than 50,000 characters: put each row on a line of its own",
)
_NO_HEADINGS = Phrase(
    "sheet-no-headings", 'no headings were found: put the line "%(headings)s" above the first row'
)
_SAME_HEADING = Phrase(
    "sheet-same-heading", "line %(line)s: two columns are %(heading)s: rename one"
)
_MISSPELT = Phrase(
    "sheet-unknown-heading", 'line %(line)s: unknown heading %(heading)s: did you mean "%(name)s"?'
)
_NO_COLUMN = Phrase("sheet-no-column", 'line %(line)s: there is no "%(name)s" column: add one')
_SPARE_CELLS = Phrase(
    "sheet-spare-cells",
    "line %(line)s: there are %(cells)s cells under %(headings)s headings: put double quotes "
    "round a cell that holds %(separator)s",
)
_OPEN_QUOTE = Phrase(
    "sheet-open-quote",
    "line %(line)s: a cell opens with a double quote and does not end with one: close it, and "
    "double any quote inside it",
)


@dataclass(frozen=True)
class Row:
    line: int
    """Where the row starts in the file, from 1."""
    cells: dict[str, str]
    """Every column that was asked for, stripped; "" where the file has nothing."""
    texts: Sequence[str] = field(default=(), compare=False)
    """All its cells, in the order of the file's headings."""


class Table(NamedTuple):
    headings: list[str]
    rows: Iterator[Row]
    """Those that have something in any column."""


class Decoded(NamedTuple):
    text: str
    is_unicode: bool
    """If not it was read as Windows-1252, and another code page would look just the same."""


class Verbatim(str):
    """A cell that is written as it is, because a program will look it up."""


def decode_text(data: bytes) -> str:
    return decode(data).text


def decode(data: bytes) -> Decoded:
    """Unicode or Windows-1252 as text, with every line ending turned into a line feed."""
    if len(data) > MAX_BYTES:
        raise InputError(_TOO_LARGE(most=MAX_BYTES >> 20))
    # Here, because it would add a seventh of a second to the start of every command.
    import chardet

    # Files joined by `copy` end in Ctrl-Z, and keep each one's byte-order mark.
    data = data.removesuffix(b"\x1a")
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)
    if found["encoding"] is None:
        raise InputError(_NOT_TEXT(kind=_kind_of_file(found["mime_type"] or "")))
    try:
        text = data.decode(found["encoding"])
    except UnicodeDecodeError:
        raise InputError(_NOT_TEXT(kind=_BINARY())) from None
    text = _plain(text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n"))
    return Decoded(text, text.isascii() or found["encoding"].lower().startswith("utf"))


def _kind_of_file(mime_type: str) -> Message:
    if mime_type == "application/pdf":
        return _PDF()
    return _ZIP() if re.search("/zip|openxmlformats|opendocument", mime_type) else _BINARY()


def _plain(text: str) -> str:
    """Not all that decodes is plain text: a Mac's editor saves rich text unless it is told."""
    if text.startswith("{\\rtf"):
        raise InputError(_NOT_TEXT(kind=_RICH_TEXT()))
    if _CONTROL.search(text):
        raise InputError(_NOT_TEXT(kind=_BINARY()))
    return _unfenced(text)


def _unfenced(text: str) -> str:
    """Without the ``` lines around text that was copied from a chat. Lines keep their numbers."""
    if text.startswith("```") and (fenced := text.rstrip()).endswith("\n```"):
        return fenced[fenced.index("\n") : -len("```")]
    return text


def read_sheet(
    data: bytes, columns: Mapping[str, Sequence[str]], required: Collection[str]
) -> Iterator[Row]:
    """The rows under the header that have something in one of `columns`.

    `columns` maps our name for a column to its other headings, the most wanted first. A fault in
    the file as a whole or in its header is raised at once; one in a row, when that row is reached.
    """
    rows = read_table(decode_text(data), columns, required).rows
    return (row for row in rows if any(row.cells.values()))


def read_table(
    text: str,
    columns: Mapping[str, Sequence[str]],
    required: Collection[str],
    known: Collection[str] = (),
) -> Table:
    """As `read_sheet`, with the other columns too. No `known` heading is taken for a slip."""
    lines = _lines(text)
    names = {loosely(other): name for name, others in columns.items() for other in (name, *others)}
    header = _find_header(lines, names, required)
    places = _place_columns(header, names)
    _check_spelling(header, columns, required, places, {*names, *map(loosely, known)})
    rows = _rows(lines, header, {name: places.get(name) for name in columns})
    return Table([heading.strip() for heading in header.headings], rows)


@dataclass(frozen=True)
class _Header:
    line: int
    separator: str
    headings: list[str]


def _lines(text: str) -> list[str]:
    if not text.strip():
        raise InputError(_EMPTY())
    if text.count("\n") > MAX_LINES:
        raise InputError(_TOO_MANY_LINES())
    lines = list(io.StringIO(text))
    for number, line in enumerate(lines, start=1):
        if len(line) > MAX_LINE_LENGTH:
            raise InputError(_LONG_LINE(line=number))
    return lines


def loosely(text: str) -> str:
    """The start of `text`, without its case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text[:100]).casefold()))


def _find_header(lines: list[str], names: Mapping[str, str], required: Collection[str]) -> _Header:
    """The first of the lines that hold the most of our headings, under any separator."""
    declared = _SEPARATOR_LINE.match(lines[0])
    separators = declared[1] if declared else ",;\t"
    candidates = [
        _Header(number, separator, headings)
        for number, line in islice(enumerate(lines, start=1), bool(declared), HEADER_WITHIN)
        for separator in separators
        if any(headings := next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
    ]

    def merit(header: _Header) -> tuple[int, int, int]:
        found = {names[key] for key in map(loosely, header.headings) if key in names}
        return len(found.intersection(required)), len(found), bool(found) * len(header.headings)

    def near_misses(header: _Header) -> int:
        return sum(_nearest(name, header.headings, 0.7) is not None for name in names)

    if candidates:
        if any(merit(best := max(candidates, key=merit))):
            return best
        if near_misses(best := max(candidates, key=near_misses)):
            return best
    wanted = ",".join(name for name in dict.fromkeys(names.values()) if name in required)
    raise InputError(_NO_HEADINGS(headings=wanted or ",".join(names)))


def _nearest(wanted: str, headings: Sequence[str], likeness: float) -> str | None:
    by_key = {loosely(heading): heading for heading in headings[:200]}
    nearest = difflib.get_close_matches(loosely(wanted), by_key, n=1, cutoff=likeness)
    return by_key[nearest[0]] if nearest else None


def _place_columns(header: _Header, names: Mapping[str, str]) -> dict[str, int]:
    keys = list(map(loosely, header.headings))
    places: dict[str, int] = {}
    for key, name in names.items():
        if key in keys and name not in places:
            places[name] = keys.index(key)
            if keys.count(key) > 1:
                heading = quoted(header.headings[places[name]])
                raise InputError(_SAME_HEADING(line=header.line, heading=heading))
    return places


def _check_spelling(
    header: _Header,
    columns: Mapping[str, Sequence[str]],
    required: Collection[str],
    places: Mapping[str, int],
    known: Collection[str],
) -> None:
    spare = [text for text in header.headings if loosely(text) not in known]
    for name in (name for name in columns if name not in places):
        # A misspelt optional heading would lose its column in silence, so a close one is refused.
        likeness = 0.6 if name in required else 0.8
        for spelling in (name, *columns[name]):
            if heading := _nearest(spelling, spare, likeness):
                raise InputError(
                    _MISSPELT(line=header.line, heading=quoted(heading), name=spelling)
                )
        if name in required:
            raise InputError(_NO_COLUMN(line=header.line, name=name))


def _rows(lines: list[str], header: _Header, places: Mapping[str, int | None]) -> Iterator[Row]:
    width = len(header.headings)
    # With one column nothing shows the separator, and "Lovelace, Ada" may well be unquoted.
    separator = header.separator if width > 1 else _NO_SEPARATOR
    reader = csv.reader(
        islice(lines, header.line, None), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = header.line + 1
    try:
        for texts in reader:
            if any(map(str.strip, texts[width:])):
                raise InputError(
                    _SPARE_CELLS(
                        line=line, cells=len(texts), headings=width, separator=repr(separator)
                    )
                )
            repeats_header = width > 1 and texts == header.headings
            if any(restored := list(map(_restored, texts))) and not repeats_header:
                cells = {
                    name: "" if place is None or place >= len(texts) else restored[place]
                    for name, place in places.items()
                }
                yield Row(line, cells, restored)
            line = header.line + reader.line_num + 1
    except csv.Error:
        raise InputError(_OPEN_QUOTE(line=line)) from None


def _restored(text: str) -> str:
    if text.startswith("'") and _FORMULA.match(text):
        text = text[1:]
    return text.strip()


def write_sheet(
    headings: Sequence[str], rows: Iterable[Sequence[object]], *, quote_all: bool = False
) -> Iterator[bytes]:
    """CSV in pieces. Text that a spreadsheet would run gets an apostrophe, which reading drops."""
    buffer = io.StringIO()
    buffer.write("\ufeff")
    writer = csv.writer(buffer, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    for row in chain([headings], rows):
        writer.writerow(map(_neutralised, row))
        if buffer.tell() >= 2**16:
            yield buffer.getvalue().encode()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue().encode()


def _neutralised(value: object) -> str:
    text = "" if value is None else _CONTROL.sub("", str(value))
    return f"'{text}" if _FORMULA.match(text) and not isinstance(value, Number | Verbatim) else text
