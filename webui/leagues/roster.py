"""Who belongs to a league: reading a class list, and the one-time links that it yields."""

import re
import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from arena.errors import InputError
from arena.sheets import Row, read_sheet
from arena.text import clean_line, quoted
from webui.accounts.models import User
from webui.leagues.locks import changing_leagues
from webui.leagues.models import League, Member
from webui.leagues.models.league import new_salt
from webui.leagues.names import name_key

MAX_MEMBERS = 5000

_COLUMNS = {
    "name": ["full name", "student", "student name", "nom"],
    "first name": ["given name", "forename", "prenom"],
    "last name": ["surname", "family name", "nom de famille"],
    "id": ["student id", "student number", "id number", "number", "identifiant", "numero"],
    "email": ["e-mail", "email address", "e-mail address", "mail", "courriel"],
    "pseudonym": ["nickname", "alias", "pseudo", "pseudonyme"],
}
# A whole number that a spreadsheet or a data frame has taken for a decimal.
_POINT_ZERO = re.compile(r"\A([0-9]+)[.,]0\Z")
_COLOURS = "Amber Azure Bronze Copper Coral Crimson Golden Indigo Ivory Jade Olive Russet Silver"
_ANIMALS = "Badger Beaver Crane Dragonfly Egret Heron Kingfisher Lynx Marten Newt Otter Pike Swan"


def import_roster(league: League, data: bytes) -> int:
    """Add those who are not on the roster yet, and say how many. Nobody is ever removed."""
    rows = list(islice(_rows(data), MAX_MEMBERS + 1))
    if not rows:
        raise InputError(_("the roster has headings and no people: add a line for each"))
    with changing_leagues():
        members = list(league.members.all())
        taken = {name_key(member.pseudonym) for member in members}
        new = _newcomers(list(_distinct(league, rows)), members)
        if len(members) + len(new) > MAX_MEMBERS:
            raise InputError(
                _("a roster holds %(max_members)s people: split it between leagues")
                % {"max_members": intcomma(MAX_MEMBERS)}
            )
        # Chosen pseudonyms first, so that no invented one takes theirs.
        for row, member in sorted(new, key=lambda pair: not pair[1].pseudonym):
            if name_key(member.pseudonym) in taken:
                problem = _("the pseudonym %(pseudonym)s is taken: change it") % {
                    "pseudonym": quoted(member.pseudonym)
                }
                raise InputError(
                    _("line %(line)s: %(problem)s") % {"line": row.line, "problem": problem}
                )
            member.pseudonym = member.pseudonym or _invent_pseudonym(taken)
            taken.add(name_key(member.pseudonym))
        return len(Member.objects.bulk_create(member for _, member in new))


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


def _newcomers(listed: list[tuple[Row, Member]], members: list[Member]) -> list[tuple[Row, Member]]:
    """Where the list or the roster lacks ids, people are known by their names."""
    known = {_identity(member) for member in members}
    by_name = {name_key(member.name): member for member in members}
    new = []
    for row, person in listed:
        namesake = by_name.get(name_key(person.name))
        if _identity(person) in known or (namesake and not person.identifier):
            continue
        if namesake and not namesake.identifier:
            namesake.identifier = person.identifier
            namesake.save(update_fields=["identifier"])
        else:
            new.append((row, person))
    return new


def _distinct(league: League, rows: list[Row]) -> Iterator[tuple[Row, Member]]:
    lines: dict[tuple[str, str], int] = {}
    for row in rows:
        cells = row.cells
        if not any(map(str.isalnum, _full_name(cells))):
            raise InputError(
                _("line %(line)s has no name: fill it in, or delete the line") % {"line": row.line}
            )
        member = Member(
            league=league,
            name=_cell(row, _full_name(cells), 200),
            identifier=_cell(row, _POINT_ZERO.sub(r"\1", cells["id"]) or cells["email"], 200),
            pseudonym=_cell(row, cells["pseudonym"], 60),
        )
        if (first := lines.setdefault(_identity(member), row.line)) != row.line:
            raise InputError(
                _(
                    "lines %(first)s and %(line)s look like the same person: delete one, or "
                    "tell them apart in a column headed id"
                )
                % {"first": first, "line": row.line}
            )
        yield row, member


def _cell(row: Row, text: str, longest: int) -> str:
    text = unicodedata.normalize("NFC", text)
    if len(text) > longest:
        raise InputError(
            _("line %(line)s: %(text)s is too long: keep to %(longest)s characters")
            % {"line": row.line, "text": quoted(text), "longest": longest}
        )
    return clean_line(text, 4 * longest)


def _identity(member: Member) -> tuple[str, str]:
    if not member.identifier:
        return "", name_key(member.name)
    # A spreadsheet that opens the list and saves it drops the zeros of 007.
    key = name_key(member.identifier)
    return "id", key.lstrip("0") if key.isdecimal() else key


def _invent_pseudonym(taken: set[str]) -> str:
    name = f"{secrets.choice(_COLOURS.split())} {secrets.choice(_ANIMALS.split())}"
    numbered = (f"{name} {number}" if number > 1 else name for number in range(1, len(taken) + 2))
    return next(candidate for candidate in numbered if name_key(candidate) not in taken)


def link_token(member: Member) -> str:
    """Organisers can look a link up until it is used, yet the database alone does not give it."""
    return f"{member.pk}-{salted_hmac('roster', member.salt, algorithm='sha256').hexdigest()[:32]}"


def invited_member(token: str) -> Member | None:
    number = token.partition("-")[0]
    if not (number.isascii() and number.isdecimal() and len(number) < 18):
        return None
    member = Member.objects.filter(pk=int(number), user=None).select_related("league").first()
    return member if member and constant_time_compare(token, link_token(member)) else None


def join(user: User, token: str) -> Member:
    with changing_leagues():
        member = invited_member(token)
        if member is None:
            raise InputError(_("this link has been used: ask the organiser for a new one"))
        if member.league.members.filter(user=user).exists():
            raise InputError(_("you have joined this league already: this link is somebody else's"))
        member.user = user
        member.save(update_fields=["user"])
        return member


def reissue_link(member: Member, by: User | None = None) -> None:
    """For a link that went to the wrong person. Whoever used it stops being this member."""
    if member.user_id:
        member.league.rulings.create(
            made_by=by, action=f"Unlinked the account of {member.pseudonym}"
        )
    member.user, member.salt = None, new_salt()
    member.save(update_fields=["user", "salt"])
