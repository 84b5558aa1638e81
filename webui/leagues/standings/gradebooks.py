"""A league's marks, in the shape and with the keys that each gradebook imports."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from arena.errors import InputError
from arena.messages import Message, Phrase
from arena.sheets import Verbatim, write_sheet
from arena.text import name_key, quoted
from webui.leagues.members import columns
from webui.leagues.members.columns import cell, key_cell
from webui.leagues.models import League, Member
from webui.leagues.standings.grades import Grade, grades_of, out_of
from webui.leagues.standings.refitting import bring_up_to_date

_NAMED = 5
# A key cannot be escaped, or nobody would be found by it. So one that could do harm is not written.
_HARMLESS = re.compile(r"[^=+\-@].*|[\w.@+\-]+")
# Canvas ignores a column whose heading holds one of these.
_CANVAS_TOTAL = re.compile(r"(Current|Final|Override) (Score|Points|Grade)")

_NO_KEYS = Phrase(
    "gradebook-no-keys",
    "%(gradebook)s knows people by %(keys)s, and the roster has none: export its grades as CSV, "
    "and add that file to the roster",
)
_NOT_FINAL = Phrase(
    "gradebook-not-final",
    "%(count)d mark is not final, and is left empty",
    "%(count)d marks are not final, and are left empty",
)
_LEFT_OUT = Phrase(
    "gradebook-left-out",
    "%(count)d member is left out, having no key of their own in %(gradebook)s: %(names)s",
    "%(count)d members are left out, having no key of their own in %(gradebook)s: %(names)s",
)


class Gradebook(StrEnum):
    CANVAS = "canvas"
    MOODLE = "moodle"
    BLACKBOARD = "blackboard"
    BRIGHTSPACE = "brightspace"

    @property
    def label(self) -> str:
        return self.value.capitalize()


class _Marked(NamedTuple):
    member: Member
    keys: list[Verbatim]
    mark: str


Table = list[Sequence[str]]


@dataclass(frozen=True)
class _Shape:
    key_headings: list[str]
    keys: Callable[[Member], list[str]]
    """Any one of them finds a person."""
    table: Callable[[str, str, list[_Marked]], Table]
    """From the league's name, the highest mark and the marks."""


def _canvas_keys(member: Member) -> list[str]:
    return [columns.canvas_id(member.columns), *_cells(columns.SIS_ID, columns.SIS_LOGIN)(member)]


def _canvas(title: str, most: str, marks: list[_Marked]) -> Table:
    """Its importer wants these five columns first, in this order."""
    title = _CANVAS_TOTAL.sub(r"\1-\2", title)
    return [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title],
        ["    Points Possible", "", "", "", "", most],
        *(
            [m.columns.get("Student") or m.name, *keys, cell(m.columns, columns.SECTION), mark]
            for m, keys, mark in marks
        ),
    ]


def _moodle(heading: str) -> Callable[[str, str, list[_Marked]], Table]:
    def table(title: str, most: str, marks: list[_Marked]) -> Table:
        """A dash is its empty cell: in a new grade item it would take nothing for a number."""
        return [
            [heading, "Full name", title],
            *([*keys, member.name, mark or Verbatim("-")] for member, keys, mark in marks),
        ]

    return table


def _blackboard(title: str, most: str, marks: list[_Marked]) -> Table:
    """Under the heading that it gave to a column of this name, or else as a new column."""
    theirs = (
        found[0]
        for marked in marks
        for found in map(columns.BLACKBOARD_COLUMN.fullmatch, marked.member.columns)
        if found and name_key(found["title"]) == name_key(title)
    )
    heading = next(theirs, f"{title} [Total Pts: {most} Score]")
    names = (columns.LAST_NAME, columns.FIRST_NAME)
    return [
        ["Last Name", "First Name", "Username", heading],
        *([*(cell(m.columns, name) for name in names), *keys, mark] for m, keys, mark in marks),
    ]


def _brightspace(title: str, most: str, marks: list[_Marked]) -> Table:
    """It takes no names. A key that nobody has gets no column."""
    used = [place for place in (0, 1) if any(marked.keys[place] for marked in marks)]
    heading = f"{title} Points Grade <Numeric MaxPoints:{most}>"
    return [
        [*(_BRIGHTSPACE_KEYS[place] for place in used), heading, "End-of-Line Indicator"],
        *([*(keys[at] and f"#{keys[at]}" for at in used), mark, "#"] for _, keys, mark in marks),
    ]


def _cells(*wanted: Sequence[str]) -> Callable[[Member], list[str]]:
    return lambda member: [key_cell(member.columns, headings) for headings in wanted]


_BRIGHTSPACE_KEYS = ["OrgDefinedId", "Username"]
# Moodle is told one column to go by, and gives a row that lacks it to the person above.
_SHAPES = {
    Gradebook.CANVAS: [_Shape(["ID", "SIS User ID", "SIS Login ID"], _canvas_keys, _canvas)],
    Gradebook.MOODLE: [
        _Shape(["ID number"], _cells(columns.ID_NUMBER), _moodle("ID number")),
        _Shape(["Email address"], lambda member: [member.email], _moodle("Email address")),
        _Shape(["Username"], _cells(columns.USERNAME), _moodle("Username")),
    ],
    Gradebook.BLACKBOARD: [_Shape(["Username"], _cells(columns.USERNAME), _blackboard)],
    Gradebook.BRIGHTSPACE: [
        _Shape(_BRIGHTSPACE_KEYS, _cells(columns.ORG_ID, columns.USERNAME), _brightspace)
    ],
}


class GradebookFile:
    def __init__(self, league: League, gradebook: Gradebook, grades: list[Grade]) -> None:
        self.league, self.gradebook = league, gradebook
        self.name = f"grades-{gradebook}.csv"
        tried = [(shape, _marked(shape, grades)) for shape in _SHAPES[gradebook]]
        self._shape, self._marks = max(tried, key=lambda pair: len(pair[1]))
        if not self._marks:
            keys = [quoted(heading) for shape, _ in tried for heading in shape.key_headings]
            raise InputError(_NO_KEYS(gradebook=gradebook.label, keys=keys))
        written = {marked.member.pk for marked in self._marks}
        self.left_out = [grade.member for grade in grades if grade.member.pk not in written]
        self.not_final = sum(not marked.mark for marked in self._marks)

    @property
    def warnings(self) -> list[Message]:
        warnings = [_NOT_FINAL(count=self.not_final)] * bool(self.not_final)
        if count := len(self.left_out):
            names = [quoted(m.name) for m in self.left_out[:_NAMED]] + ["…"] * (count > _NAMED)
            warnings.append(_LEFT_OUT(count=count, gradebook=self.gradebook.label, names=names))
        return warnings

    def sheet(self) -> Iterator[bytes]:
        most = _number(out_of(self.league))
        headings, *rows = self._shape.table(self.league.name, most, self._marks)
        return write_sheet(headings, rows, quote_all=self.gradebook == Gradebook.BLACKBOARD)


def gradebook_file(league: League, gradebook: Gradebook) -> GradebookFile:
    bring_up_to_date(league)
    return GradebookFile(league, gradebook, grades_of(league))


def _marked(shape: _Shape, grades: list[Grade]) -> list[_Marked]:
    """Those who have a key of their own. Two rows with one key would give one person both marks."""
    marks = [
        _Marked(
            grade.member,
            [Verbatim(key if _HARMLESS.fullmatch(key) else "") for key in shape.keys(grade.member)],
            "" if grade.mark is None else _number(grade.mark),
        )
        for grade in grades
    ]
    uses = Counter(tuple(map(name_key, marked.keys)) for marked in marks)
    return [each for each in marks if any(each.keys) and uses[tuple(map(name_key, each.keys))] == 1]


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").removesuffix(".")
