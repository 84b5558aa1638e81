"""The headings under which spreadsheets and gradebooks say who somebody is.

`Member.columns` keeps a member's cells under these, and no others. Each list of headings has the
most wanted first.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from arena.sheets import loosely
from arena.text import name_key

Cells = Mapping[str, str]
"""By heading, both as they came."""

OURS = {
    "name": [
        *("full name", "student", "student name", "nom", "nom complet", "etudiant"),
        *("your name", "your full name", "what is your name", "what is your full name"),
    ],
    "first name": ["given name", "forename", "prenom"],
    "last name": ["surname", "family name", "nom de famille"],
    "id": [
        *("student id", "student number", "id number", "number", "identifiant", "numero"),
        *("numero d'identification", "numero etudiant", "matricule"),
    ],
    "email": [
        *("e-mail", "email address", "e-mail address", "mail", "courriel"),
        *("adresse de courriel", "adresse e-mail", "adresse mail"),
    ],
    "pseudonym": ["nickname", "alias", "pseudo", "pseudonyme"],
}
"""A heading that is nearly one of these is refused as a slip."""
NAME, FIRST_NAME, LAST_NAME, ID, EMAIL, PSEUDONYM = ((name, *OURS[name]) for name in OURS)
GROUP = ("group", "group name", "groups", "team", "pair", "groupe", "groupes", "equipe", "binome")

USERNAME = ("username", "nom d'utilisateur")
# Canvas's gradebook, and its list of groups.
CANVAS_ID = ("canvas user id",)
SIS_ID = ("sis user id", "user id")
SIS_LOGIN = ("sis login id", "login id")
SECTION = ("section", "sections")
# Moodle.
ID_NUMBER = ("id number", "numero d'identification")
# Brightspace.
ORG_ID = ("org defined id",)
# GitHub Classroom's own label for a person; on Moodle's grading worksheet, "Participant 123".
IDENTIFIER = ("identifier", "roster identifier")
GITHUB = ("github username",)
# Google Forms.
TIMESTAMP = ("timestamp", "horodateur")

GRADEBOOK_KEYS = (*USERNAME, *CANVAS_ID, *SIS_ID, *SIS_LOGIN, *ORG_ID, *IDENTIFIER, *GITHUB)
KEPT = (*NAME, *FIRST_NAME, *LAST_NAME, *ID, *EMAIL, *GRADEBOOK_KEYS, *SECTION)
BLACKBOARD_COLUMN = re.compile(r"(?P<title>.{1,200}?) \[[^\[\]]{1,60}\] ?\|\d{1,12}")
"""Blackboard finds a column by the number in its heading. So that is kept, with an empty cell."""

# A whole number that a spreadsheet or a data frame has taken for a decimal.
_POINT_ZERO = re.compile(r"\A([0-9]+)[.,]0\Z")

heading_key = lru_cache(maxsize=4096)(loosely)


def among(headings: Iterable[str], wanted: Iterable[str]) -> list[str]:
    """Those of `headings` that are `wanted`, the most wanted first."""
    by_key = {heading_key(heading): heading for heading in reversed(list(headings))}
    return [by_key[key] for key in dict.fromkeys(map(heading_key, wanted)) if key in by_key]


def cell(cells: Cells, wanted: Iterable[str]) -> str:
    """The first of these that is filled."""
    return next(filter(None, map(cells.get, among(cells, wanted))), "")


def key_cell(cells: Cells, wanted: Iterable[str]) -> str:
    """Without the # that Brightspace puts before a key."""
    return whole_number(cell(cells, wanted).removeprefix("#"))


def whole_number(text: str) -> str:
    return _POINT_ZERO.sub(r"\1", text)


def comparable(key: str) -> str:
    """A spreadsheet that opens a list and saves it drops the zeros of 007."""
    plain = name_key(key)
    return plain.lstrip("0") or "0" if plain.isdecimal() else plain


def keys_in(cells: Cells) -> list[str]:
    """Every id, login and address."""
    return [key_cell(cells, [heading]) for heading in among(cells, (*ID, *EMAIL, *GRADEBOOK_KEYS))]


def canvas_id(cells: Cells) -> str:
    """Any list may have a column ID. It is Canvas's only beside Canvas's other headings."""
    is_canvas = among(cells, ["sis login id", "sis user id"]) or (
        "Section" in cells and ("Student" in cells or "LastName" in cells)
    )
    return key_cell(cells, CANVAS_ID) or (whole_number(cells.get("ID", "")) if is_canvas else "")


def login_address(cells: Cells) -> str:
    """Many schools' logins are email addresses, and Google Forms heads one Username."""
    logins = (key_cell(cells, wanted) for wanted in (USERNAME, SIS_LOGIN, IDENTIFIER))
    return next((each for each in logins if re.fullmatch(r"[^@\s]+@[^@\s]+\.\w+", each)), "")[:254]


def full_name(cells: Cells) -> str:
    """Beside a first name or a last name alone, "name" is the other half, or else the whole."""
    first, name, last = (cell(cells, wanted) for wanted in (FIRST_NAME, NAME, LAST_NAME))
    if first and last:
        return f"{first} {last}"
    missing = [
        part if part.casefold() not in name.casefold().split() else "" for part in (first, last)
    ]
    return " ".join(filter(None, (missing[0], name, missing[1])))
