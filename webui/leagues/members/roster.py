"""Who belongs to a league, and the one-time links by which they join."""

import secrets
from collections.abc import Callable, Iterable

from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.text import slugify

from arena.errors import InputError
from arena.messages import Message, Phrase
from arena.text import clean_line, name_key, quoted
from webui.accounts.models import User
from webui.accounts.tokens import row_of, row_token
from webui.leagues.locks import changing_leagues
from webui.leagues.members.class_list import identity, read_class_list
from webui.leagues.members.groups import share_bots
from webui.leagues.models import League, Member
from webui.leagues.names import tidy_name

MAX_MEMBERS = 5000

_COLOURS = "Amber Azure Bronze Copper Coral Crimson Golden Indigo Ivory Jade Olive Russet Silver"
_ANIMALS = "Badger Beaver Crane Dragonfly Egret Heron Kingfisher Lynx Marten Newt Otter Pike Swan"

_FULL = Phrase("roster-full", "a roster holds %(max_members)s people: split it between leagues")
_ON_LINE = Phrase("roster-line", "line %(line)s: %(problem)s")
_ID_TAKEN = Phrase(
    "member-id-taken",
    "%(name)s has the id of %(member)s: correct the file, or that name on the roster",
)
_PSEUDONYM_TAKEN = Phrase("pseudonym-taken", "the pseudonym %(pseudonym)s is taken: change it")
_SAME_PERSON = Phrase(
    "member-twice", "that would be %(member)s again: give each an id of their own"
)
_SPENT_LINK = Phrase(
    "roster-link-spent", "this link has been used: ask the organiser for a new one"
)
_JOINED = Phrase(
    "joined-already", "you have joined this league already: this link is somebody else's"
)


def import_roster(league: League, data: bytes) -> int:
    """Add those who are not on the roster yet, and say how many. Nobody is ever removed."""
    listed = read_class_list(data, MAX_MEMBERS + 1)
    with changing_leagues():
        league.refresh_from_db()
        members = list(league.roster)
        new = _merge(listed, members)
        if len(members) + len(new) > MAX_MEMBERS:
            raise InputError(_FULL(max_members=f"{MAX_MEMBERS:,}"))
        removed = Member.with_removed.filter(league=league.course_id, removed=True)
        taken = {name_key(member.pseudonym) for member in (*members, *removed)}
        returning = _take_back(new, removed)
        _give_pseudonyms(new, taken)
        for member in new.values():
            member.league = league.roster_from or league
        if returning:
            League.objects.on_the_roster_of(league.course_id).in_play().touch()
        return returning + len(Member.objects.bulk_create(new.values()))


def _take_back(new: dict[int, Member], removed: Iterable[Member]) -> int:
    """Somebody who was taken off gets their row again, with its marks, and must join afresh."""
    by_identity, count = {identity(member): member for member in removed}, 0
    for line, person in list(new.items()):
        member = by_identity.get(identity(person))
        if member and _words(member.name) & _words(person.name):
            member.removed, member.email = False, person.email or member.email
            member.save(update_fields=["removed", "email"])
            del new[line]
            count += 1
    return count


def _merge(listed: dict[int, Member], members: list[Member]) -> dict[int, Member]:
    """Give the members what the list adds about them, and return the newcomers.

    Where the list or the roster lacks ids, people are known by their emails, or their names.
    """
    by_identity = {identity(member): member for member in members}
    by_name = {name_key(member.name): member for member in members}
    new = {}
    for line, person in listed.items():
        known_by_email = person.email and by_identity.get(identity(Member(identifier=person.email)))
        member = by_identity.get(identity(person)) or known_by_email or None
        namesake = by_name.get(name_key(person.name))
        if not member and namesake and not (person.identifier and namesake.identifier):
            member = namesake
        if member is None:
            new[line] = person
            continue
        if not _words(member.name) & _words(person.name):
            raise _on_line(line, _ID_TAKEN(name=quoted(person.name), member=quoted(member.name)))
        details = member.identifier or person.identifier, person.email or member.email
        if details != (member.identifier, member.email):
            member.identifier, member.email = details
            member.save(update_fields=["identifier", "email"])
    return new


def _words(name: str) -> set[str]:
    """Without their accents, which school systems often drop."""
    key = name_key(name)
    return set((slugify(key).replace("-", " ") or key).split())


def _on_line(line: int, problem: str) -> InputError:
    return InputError(_ON_LINE(line=line, problem=problem))


def _taken(pseudonym: str) -> Message:
    return _PSEUDONYM_TAKEN(pseudonym=quoted(pseudonym))


def _give_pseudonyms(people: dict[int, Member], taken: set[str]) -> None:
    # Chosen pseudonyms first, so that no invented one takes theirs.
    for line, person in sorted(people.items(), key=lambda pair: not pair[1].pseudonym):
        if name_key(person.pseudonym) in taken:
            raise _on_line(line, _taken(person.pseudonym))
        person.pseudonym = person.pseudonym or _invent_pseudonym(taken)
        taken.add(name_key(person.pseudonym))


def _invent_pseudonym(taken: set[str]) -> str:
    name = f"{secrets.choice(_COLOURS.split())} {secrets.choice(_ANIMALS.split())}"
    numbered = (f"{name} {number}" if number > 1 else name for number in range(1, len(taken) + 2))
    return next(candidate for candidate in numbered if name_key(candidate) not in taken)


def correct_member(member: Member, name: str, identifier: str, email: str, pseudonym: str) -> None:
    details = {
        "name": tidy_name(name, 200),
        "identifier": clean_line(identifier, 800),
        "email": clean_line(email, 1016),
        "pseudonym": tidy_name(pseudonym, 60),
    }
    corrected = Member(**details)
    with changing_leagues():
        for other in Member.with_removed.filter(league=member.league).exclude(pk=member.pk):
            if name_key(other.pseudonym) == name_key(corrected.pseudonym):
                raise InputError(_taken(corrected.pseudonym))
            if identity(other) == identity(corrected) and not other.removed:
                raise InputError(_SAME_PERSON(member=quoted(other.name)))
        Member.objects.filter(pk=member.pk).update(**details)


def link_token(member: Member) -> str:
    """Organisers can look a link up until it is used, yet the database alone does not give it."""
    return row_token("roster", member.pk, member.salt)


def member_link(member: Member, absolute: Callable[[str], str]) -> str | None:
    return None if member.user_id else absolute(reverse("join", args=[link_token(member)]))


def invited_member(token: str) -> Member | None:
    member = Member.objects.filter(pk=row_of(token), user=None).select_related("league").first()
    return member if member and constant_time_compare(token, link_token(member)) else None


def join(user: User, token: str) -> Member:
    with changing_leagues():
        member = invited_member(token)
        if member is None:
            raise InputError(_SPENT_LINK())
        if member.league.members.filter(user=user).exists():
            raise InputError(_JOINED())
        member.user = user
        member.save(update_fields=["user"])
        share_bots(member.league)
        if user.bots.exists():
            League.objects.on_the_roster_of(member.league_id).in_play().touch()
        return member
