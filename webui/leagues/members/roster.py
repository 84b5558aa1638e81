"""Who belongs to a league, and the one-time links by which they join."""

import secrets
from collections.abc import Callable

from django.contrib.humanize.templatetags.humanize import intcomma
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.text import slugify
from django.utils.translation import gettext as _

from arena.errors import InputError
from arena.text import clean_line, quoted
from webui.accounts.models import User
from webui.accounts.tokens import row_of, row_token
from webui.leagues.locks import changing_leagues
from webui.leagues.members.class_list import identity, read_class_list
from webui.leagues.models import League, Member
from webui.leagues.models.league import new_salt
from webui.leagues.names import name_key, tidy_name

MAX_MEMBERS = 5000

_COLOURS = "Amber Azure Bronze Copper Coral Crimson Golden Indigo Ivory Jade Olive Russet Silver"
_ANIMALS = "Badger Beaver Crane Dragonfly Egret Heron Kingfisher Lynx Marten Newt Otter Pike Swan"


def import_roster(league: League, data: bytes) -> int:
    """Add those who are not on the roster yet, and say how many. Nobody is ever removed."""
    listed = read_class_list(data, MAX_MEMBERS + 1)
    with changing_leagues():
        league.refresh_from_db()
        members = list(league.roster)
        new = _merge(listed, members)
        if len(members) + len(new) > MAX_MEMBERS:
            raise InputError(
                _("a roster holds %(max_members)s people: split it between leagues")
                % {"max_members": intcomma(MAX_MEMBERS)}
            )
        _give_pseudonyms(new, taken={name_key(member.pseudonym) for member in members})
        for member in new.values():
            member.league = league.roster_from or league
        return len(Member.objects.bulk_create(new.values()))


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
            problem = _(
                "%(name)s has the id of %(member)s: correct the file, or that name on the roster"
            ) % {"name": quoted(person.name), "member": quoted(member.name)}
            raise _on_line(line, problem)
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
    return InputError(_("line %(line)s: %(problem)s") % {"line": line, "problem": problem})


def _taken(pseudonym: str) -> str:
    return _("the pseudonym %(pseudonym)s is taken: change it") % {"pseudonym": quoted(pseudonym)}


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
        for other in member.league.members.exclude(pk=member.pk):
            if name_key(other.pseudonym) == name_key(corrected.pseudonym):
                raise InputError(_taken(corrected.pseudonym))
            if identity(other) == identity(corrected):
                raise InputError(
                    _("that would be %(member)s again: give each an id of their own")
                    % {"member": quoted(other.name)}
                )
        Member.objects.filter(pk=member.pk).update(**details)


def remove_member(member: Member, by: User | None = None) -> None:
    """Their account stays, and so do the bots that they have entered."""
    with changing_leagues():
        joined = Member.objects.filter(pk=member.pk).exclude(user=None).exists()
        Member.objects.filter(pk=member.pk).delete()
        if joined:
            action = f"Took {member.pseudonym} off the roster"
            member.league.rulings.create(made_by=by, action=action)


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
            raise InputError(_("this link has been used: ask the organiser for a new one"))
        if member.league.members.filter(user=user).exists():
            raise InputError(_("you have joined this league already: this link is somebody else's"))
        member.user = user
        member.save(update_fields=["user"])
        return member


def reissue_link(member: Member, by: User | None = None) -> None:
    """For a link that went to the wrong person. Whoever used it stops being this member."""
    with changing_leagues():
        member.refresh_from_db()
        if member.user_id:
            action = f"Unlinked the account of {member.pseudonym}"
            member.league.rulings.create(made_by=by, action=action)
        member.user, member.salt = None, new_salt()
        member.save(update_fields=["user", "salt"])
