"""Reading a list of people, as a spreadsheet, a gradebook or a form saves it."""

import re
import unicodedata
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from arena.errors import InputError
from arena.messages import Message, Phrase
from arena.sheets import Row, Table, decode, read_table
from arena.text import clean_line, name_key, quoted
from webui.leagues.members import columns, namesakes
from webui.leagues.members.columns import Cells, among, cell, key_cell
from webui.leagues.members.workbooks import is_zip, read_workbook
from webui.leagues.models import Member

MAX_ROWS = 10_000
LARGEST_TEAM = 6
"""A larger group is more likely a section of the class."""
_HEADINGS_NAMED = 8

_NOBODY = Phrase("class-list-empty", "the roster has headings and no people: add a line for each")
_SAME_PERSON = Phrase(
    "class-list-same-person",
    "lines %(first)s and %(line)s look like the same person: delete one, or tell them apart in "
    "a column headed id",
)
_NO_NAME = Phrase("class-list-no-name", "line %(line)s has no name: fill it in, or delete the line")
_TOO_LONG = Phrase(
    "class-list-cell-too-long",
    "line %(line)s: %(text)s is too long: keep to %(longest)s characters",
)
_TOO_MANY_ROWS = Phrase(
    "class-list-too-many-rows", "the file has over %(most)s rows: split it between leagues"
)

_NAMES_NOBODY = Phrase("row-names-nobody", "it has no name, id or email")
_POINTS_POSSIBLE = Phrase("row-points-possible", "it is Canvas's row of points, and no person")
_TEST_STUDENT = Phrase("row-test-student", "it is the gradebook's test student")
_ANSWERED_AGAIN = Phrase("row-answered-again", "the same person answered again, on line %(line)s")

_NOT_UNICODE = Phrase(
    "class-list-not-unicode",
    "the file is not Unicode, so it was read as Windows-1252: if a name looks wrong, save it as "
    '"CSV UTF-8" and add it again',
)
_ONE_SHEET = Phrase("class-list-one-sheet", "of the workbook's sheets, only %(sheet)s was read")
_UNUSED = Phrase("class-list-unused-columns", "these columns are not kept: %(headings)s")
_SECTIONS = Phrase(
    "class-list-sections",
    "the column %(heading)s puts %(size)s people in %(group)s, so it is taken for sections and "
    'not kept: if they are to share one bot and one mark, head it "group"',
)
_LARGE_GROUP = Phrase(
    "class-list-large-group",
    "the %(size)s people of group %(group)s share one bot and one mark: if it is a section of the "
    "class, empty that column",
)


@dataclass
class Person:
    line: int
    name: str
    identifier: str
    email: str
    pseudonym: str
    group: str | None
    """None if the file says nothing of groups."""
    columns: dict[str, str]


class PassedOver(NamedTuple):
    line: int
    text: str
    reason: Message


@dataclass
class ClassList:
    people: list[Person]
    passed_over: list[PassedOver] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    """About the file as a whole."""


def read_class_list(data: bytes) -> ClassList:
    """Each row with something in it is a person, or is passed over with a reason."""
    text, notes = _text(data)
    table, listed = _table(text), ClassList([], notes=notes)
    layout = _Layout(table.headings)
    for count, row in enumerate(table.rows, start=1):
        if count > MAX_ROWS:
            raise InputError(_TOO_MANY_ROWS(most=f"{MAX_ROWS:,}"))
        cells = layout.cells(row)
        if reason := _why_no_person(row, cells):
            first = clean_line(columns.full_name(cells) or next(filter(None, row.texts)), 200)
            listed.passed_over.append(PassedOver(row.line, first, reason))
        else:
            listed.people.append(_person(row, cells, layout.group(row)))
    if not listed.people:
        raise InputError(_NOBODY())
    _drop_repeats(listed, is_form=bool(among(table.headings, columns.TIMESTAMP)))
    _check_groups(listed, layout.group_heading)
    if unused := [quoted(heading) for heading in layout.unused]:
        more = ["…"] * (len(unused) > _HEADINGS_NAMED)
        notes.append(_UNUSED(headings=unused[:_HEADINGS_NAMED] + more))
    return listed


def _text(data: bytes) -> tuple[str, list[Message]]:
    if is_zip(data):
        sheet = read_workbook(data)
        return sheet.text, [] if sheet.is_alone else [_ONE_SHEET(sheet=quoted(sheet.title))]
    text, is_unicode = decode(data)
    return text, [] if is_unicode else [_NOT_UNICODE()]


def _table(text: str) -> Table:
    known = (*columns.KEPT, *columns.GROUP, *columns.TIMESTAMP)
    try:
        return read_table(text, columns.OURS, ["name"], known)
    except InputError:
        with suppress(InputError):
            return read_table(text, columns.OURS, ["last name"], known)
        raise


class _Layout:
    """Where a file has what, beyond our own columns."""

    def __init__(self, headings: list[str]) -> None:
        self._headings = [clean_line(heading, 300) for heading in headings]
        kept = among(self._headings, columns.KEPT)
        self._places = {heading: self._headings.index(heading) for heading in kept}
        marks = filter(columns.BLACKBOARD_COLUMN.fullmatch, self._headings)
        self._empty = dict.fromkeys(islice(marks, 200), "")
        self.group_heading = next(iter(among(self._headings, columns.GROUP)), None)
        used = {*kept, *among(self._headings, columns.PSEUDONYM)[:1], self.group_heading, ""}
        self.unused = [heading for heading in self._headings if heading not in used]

    def cells(self, row: Row) -> dict[str, str]:
        texts = {heading: self._at(row, place) for heading, place in self._places.items()}
        return {heading: clean_line(text, 1016) for heading, text in texts.items()} | self._empty

    def group(self, row: Row) -> str | None:
        if self.group_heading is None:
            return None
        return columns.whole_number(self._at(row, self._headings.index(self.group_heading)))

    @staticmethod
    def _at(row: Row, place: int) -> str:
        return unicodedata.normalize("NFC", row.texts[place]) if place < len(row.texts) else ""


def _why_no_person(row: Row, cells: Cells) -> Message | None:
    name, keys = namesakes.words(columns.full_name(cells)), any(columns.keys_in(cells))
    if not (keys or any(row.cells.values())):
        return _NAMES_NOBODY()
    if not keys and name in ({"points", "possible"}, {"points", "possibles"}):
        return _POINTS_POSSIBLE()
    # In French it is "Étudiant test", but in every language Canvas makes up such a login.
    has_made_up_login = re.fullmatch("[0-9a-f]{40}", cell(cells, columns.SIS_LOGIN))
    in_canvas = among(cells, (*columns.SECTION, *columns.SIS_LOGIN)) and name == {"test", "student"}
    if (
        in_canvas
        or (has_made_up_login and not cell(cells, columns.SIS_ID) and "test" in name)
        or cell(cells, columns.USERNAME).endswith("_previewuser")
        or name == {"zzdemo", "zzstudent"}
    ):
        return _TEST_STUDENT()
    return None


def _person(row: Row, cells: dict[str, str], group: str | None) -> Person:
    ours = row.cells
    name = columns.full_name({key: ours[key] for key in ("first name", "name", "last name")})
    label = key_cell(cells, columns.IDENTIFIER)
    is_github = bool(among(cells, columns.GITHUB))
    identifier = (
        columns.whole_number(ours["id"])
        or key_cell(cells, (*columns.ORG_ID, *columns.CANVAS_ID))
        or (label if is_github else "")
        or ours["email"]
        or key_cell(cells, (*columns.SIS_ID, *columns.SIS_LOGIN, *columns.USERNAME))
        or key_cell(cells, columns.GITHUB)
        or ("" if label.startswith("Participant") else label)
    )
    # GitHub knows a name only once its owner has come, and has put one on their profile.
    name = name or (identifier if is_github else "")
    if not any(map(str.isalnum, name)):
        raise InputError(_NO_NAME(line=row.line))
    return Person(
        line=row.line,
        name=_checked(row, name, 200),
        identifier=_checked(row, identifier, 200),
        email=_checked(row, ours["email"], 254),
        pseudonym=_checked(row, ours["pseudonym"], 60),
        group=group and clean_line(group, 2000),
        columns=cells,
    )


def _checked(row: Row, text: str, longest: int) -> str:
    text = unicodedata.normalize("NFC", text)
    if len(text) > longest:
        raise InputError(_TOO_LONG(line=row.line, text=quoted(text), longest=longest))
    return clean_line(text, 4 * longest)


def _drop_repeats(listed: ClassList, *, is_form: bool) -> None:
    """People answer a form twice, and mean the later answer. In any other list it is a mistake."""
    latest: dict[tuple[str, str], Person] = {}
    for person in listed.people:
        if earlier := latest.pop(identity(person), None):
            if not (is_form and person.identifier and namesakes.agree(earlier.name, person.name)):
                raise InputError(_SAME_PERSON(first=earlier.line, line=person.line))
            again = _ANSWERED_AGAIN(line=person.line)
            listed.passed_over.append(PassedOver(earlier.line, earlier.name, again))
        latest[identity(person)] = person
    listed.people = list(latest.values())


def _check_groups(listed: ClassList, heading: str | None) -> None:
    """Schools' lists have "Groups" of thirty, who must not come to share a mark unasked."""
    sizes = Counter(person.group for person in listed.people if person.group)
    for group, size in sizes.most_common(1):
        if size > LARGEST_TEAM and heading and columns.heading_key(heading) != "group":
            listed.notes.append(_SECTIONS(heading=quoted(heading), size=size, group=quoted(group)))
            for person in listed.people:
                person.group = None
        elif size > LARGEST_TEAM:
            listed.notes.append(_LARGE_GROUP(size=size, group=quoted(group)))
    for person in listed.people:
        if person.group and len(person.group) > 100:
            raise InputError(_TOO_LONG(line=person.line, text=quoted(person.group), longest=100))


def identity(member: Member | Person) -> tuple[str, str]:
    if not member.identifier:
        return "", name_key(member.name)
    return "id", columns.comparable(member.identifier)
