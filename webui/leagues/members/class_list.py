"""Reading a list of people, as a spreadsheet or a school's system saves it."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from arena.errors import InputError
from arena.messages import Phrase
from arena.sheets import Row, read_sheet
from arena.text import clean_line, name_key, quoted
from webui.leagues.models import Member

_COLUMNS = {
    "name": ["full name", "student", "student name", "nom"],
    "first name": ["given name", "forename", "prenom"],
    "last name": ["surname", "family name", "nom de famille"],
    "id": [
        "student id",
        "student number",
        "id number",
        "number",
        "identifiant",
        "numero",
        "numero d'identification",
        "numero etudiant",
        "matricule",
    ],
    "email": [
        "e-mail",
        "email address",
        "e-mail address",
        "mail",
        "courriel",
        "adresse de courriel",
        "adresse e-mail",
        "adresse mail",
    ],
    "pseudonym": ["nickname", "alias", "pseudo", "pseudonyme"],
}
# A whole number that a spreadsheet or a data frame has taken for a decimal.
_POINT_ZERO = re.compile(r"\A([0-9]+)[.,]0\Z")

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


def read_class_list(data: bytes, most: int) -> dict[int, Member]:
    """The first `most` people, unsaved and in no league, by their lines in the file."""
    people = {row.line: _person(row) for row in islice(_rows(data), most)}
    if not people:
        raise InputError(_NOBODY())
    lines: dict[tuple[str, str], int] = {}
    for line, person in people.items():
        if (first := lines.setdefault(identity(person), line)) != line:
            raise InputError(_SAME_PERSON(first=first, line=line))
    return people


def _rows(data: bytes) -> Iterator[Row]:
    try:
        return read_sheet(data, _COLUMNS, required=["name"])
    except InputError:
        with suppress(InputError):
            return read_sheet(data, _COLUMNS, required=["last name"])
        raise


def _full_name(cells: dict[str, str]) -> str:
    """Beside a first name or a last name alone, "name" is the other half, or else the whole."""
    first, name, last = cells["first name"], cells["name"], cells["last name"]
    if first and last:
        return f"{first} {last}"
    missing = [
        part if part.casefold() not in name.casefold().split() else "" for part in (first, last)
    ]
    return " ".join(filter(None, (missing[0], name, missing[1])))


def _person(row: Row) -> Member:
    cells, name = row.cells, _full_name(row.cells)
    if not any(map(str.isalnum, name)):
        raise InputError(_NO_NAME(line=row.line))
    return Member(
        name=_cell(row, name, 200),
        identifier=_cell(row, _POINT_ZERO.sub(r"\1", cells["id"]) or cells["email"], 200),
        email=_cell(row, cells["email"], 254),
        pseudonym=_cell(row, cells["pseudonym"], 60),
    )


def _cell(row: Row, text: str, longest: int) -> str:
    text = unicodedata.normalize("NFC", text)
    if len(text) > longest:
        raise InputError(_TOO_LONG(line=row.line, text=quoted(text), longest=longest))
    return clean_line(text, 4 * longest)


def identity(member: Member) -> tuple[str, str]:
    if not member.identifier:
        return "", name_key(member.name)
    # A spreadsheet that opens the list and saves it drops the zeros of 007.
    key = name_key(member.identifier)
    return "id", key.lstrip("0") if key.isdecimal() else key
