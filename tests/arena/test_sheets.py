import codecs
import io
import zipfile
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena import sheets
from arena.errors import InputError
from arena.sheets import Row, decode_text, read_sheet, write_sheet

COLUMNS = {"name": ["student", "prénom"], "email": ["e-mail address"]}
ROSTER = [{"name": "Zoë", "email": "z@example.org"}, {"name": "Al", "email": ""}]


def rows(text):
    return list(read_sheet(text.encode(), COLUMNS, ["name"]))


def cells(text):
    return [row.cells for row in rows(text)]


def zipped(name):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(name), "<workbook/>")
    return file.getvalue()


def written(*table):
    return b"".join(write_sheet(["name", "email"], table))


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_reads_the_same_however_it_was_saved(encoding, ending):
    assert decode_text(f"Zoë’s €{ending}x{ending}".encode(encoding)) == "Zoë’s €\nx\n"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_at_the_end_of_a_long_file(encoding):
    text = "Al\n" * 200_000 + "Zoë\n"
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04\x14\x00", ".xlsx"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", ".xls"),
        (zipped("xl/workbook.xml"), ".xlsx"),
        (b"\xff\xd8\xff\xe0\x00\x10JFIF\x00", "image"),
        (b"name\n" * 100 + b"\x00", "binary"),
        (b"%PDF-1.7", "PDF"),
        (b"{\\rtf1\\ansi name}", "rich text"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "binary"),
        (bytes(100), "binary"),
        (codecs.BOM_UTF16_LE + b"a\x00b", "unknown encoding"),
    ],
)
def test_a_file_that_is_not_text_is_refused_for_what_it_is(data, cause):
    with pytest.raises(InputError, match=f"{cause}.*save it as plain text"):
        decode_text(data)


@pytest.mark.parametrize(
    "text",
    [
        "name,email\nZoë,z@example.org\nAl,\n",
        "name;email\nZoë;z@example.org\nAl",
        "name\temail\nZoë\tz@example.org\nAl\t\n",
        "sep=|\nname|email\nZoë|z@example.org\nAl|\n",
        '"sep=;"\nname;email\nZoë;z@example.org\nAl;\n',
        "Class 4, autumn;\n\nname;email\nZoë;z@example.org\nAl;\n",
        "Student\nname,email\nZoë,z@example.org\nAl,\n",
        "name,email\n\nZoë,z@example.org\n,\n , \nAl,\n\n",
        " PRENOM , E-Mail  Address \n Zoë\u00a0, z@example.org \nAl,\n",
        ",email,mark,name,,\n,z@example.org,7,Zoë,,\n,,8,Al,,,\n,,15,,,\n",
        "student,name,email\n17,Zoë,z@example.org\n18,Al,\n",
        '"name", "email"\n"Zoë", "z@example.org"\n"Al", ""\n',
        "\ufeffname,email\nZoë,z@example.org\n\ufeffname,email\nAl,\n\x1a",
    ],
)
def test_a_sheet_reads_the_same_however_it_is_laid_out(text):
    assert cells(text) == ROSTER


def test_a_sheet_of_one_column_keeps_the_commas_in_its_cells():
    names = [row["name"] for row in cells('Class 4\nName\nKing, Ada\n"Hopper, Grace"\nA; B\n')]
    assert names == ["King, Ada", "Hopper, Grace", "A; B"]


def test_a_row_knows_the_line_that_it_starts_on():
    assert rows('Title\nname,note\nAda,"two\nlines"\n\nAl,\n') == [
        Row(3, {"name": "Ada", "email": ""}),
        Row(6, {"name": "Al", "email": ""}),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "the file is empty"),
        ("Title\n\nnmae,email\nAl,\n", 'line 3: unknown heading "nmae": did you mean "name"'),
        ("Title\nStudnet\nAl\n", 'line 2: unknown heading "Studnet": did you mean "student"'),
        ("name,emial\nAl,\n", 'line 1: unknown heading "emial": did you mean "email"'),
        ("id,email\n1,\n", 'line 1: there is no "name" column'),
        ("Al,1\nZoë,2\n", 'no headings were found: put the line "name" above'),
        ("name,Name\nAl,Zoë\n", 'line 1: two columns are "name"'),
        ("name,email\nKing, Ada,a@example.org\n", "line 2: there are 3 cells under 2 headings"),
        ('name,email\nAl,\n"Ada,\nZoë,\n', "line 3: a cell opens with a double quote"),
    ],
)
def test_a_fault_is_named_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        rows(text)


@pytest.mark.parametrize(
    ("unit", "count", "message"),
    [
        (b"a", sheets.MAX_BYTES, "larger than 64 MiB"),
        (b"\n", sheets.MAX_LINES, "more than 1,048,576 lines"),
        (b"a", sheets.MAX_LINE_LENGTH + 1, "line 2 is longer than 50,000 characters"),
    ],
)
def test_a_file_beyond_the_limits_is_refused_before_any_row_is_read(unit, count, message):
    with pytest.raises(InputError, match=message):
        read_sheet(b"name\n" + unit * count, COLUMNS, ["name"])


def test_a_written_sheet_has_a_byte_order_mark_and_plain_numbers():
    expected = '\ufeffname,email\r\n"Zoë, Z",\r\n-3,-0.5\r\n-1.50,0\r\n'
    assert written(["Zoë, Z", None], [-3, -0.5], [Decimal("-1.50"), 0]) == expected.encode()


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t1", "\r1", " =1", "'=1"])
def test_text_that_a_spreadsheet_would_run_is_neutralised(text):
    assert f"'{text}".encode() in written([text, None])


@given(st.lists(st.text("=+-@'\",;\t\n /%<é🂡1", max_size=6), min_size=2, max_size=2))
def test_what_is_written_is_read_back_but_for_the_space_around_it(texts):
    (row,) = read_sheet(written([f"{texts[0]}x", texts[1]]), COLUMNS, ["name"])
    assert row.cells == {"name": f"{texts[0]}x".strip(), "email": texts[1].strip()}


def test_a_long_sheet_is_written_in_pieces():
    pieces = list(write_sheet(["name"], ([f"é{number}"] for number in range(20_000))))
    assert len(pieces) > 1
    names = [row.cells["name"] for row in read_sheet(b"".join(pieces), COLUMNS, ["name"])]
    assert names == [f"é{number}" for number in range(20_000)]
