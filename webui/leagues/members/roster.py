"""Who belongs to a league, and the one-time links by which they join."""

from collections.abc import Callable

from django.urls import reverse
from django.utils.crypto import constant_time_compare

from arena.errors import InputError
from arena.messages import Phrase
from arena.text import clean_line, name_key, quoted
from webui.accounts.models import User
from webui.accounts.tokens import row_of, row_token
from webui.leagues.locks import changing_leagues
from webui.leagues.members.class_list import ClassList, Person, identity, read_class_list
from webui.leagues.members.groups import share_bots
from webui.leagues.members.merging import DETAILS, Merged, Report, merge
from webui.leagues.members.pseudonyms import PSEUDONYM_TAKEN
from webui.leagues.models import League, Member
from webui.leagues.names import tidy_name

MAX_MEMBERS = 5000

_FULL = Phrase("roster-full", "a roster holds %(max_members)s people: split it between leagues")
_SAME_PERSON = Phrase(
    "member-twice", "that would be %(member)s again: give each an id of their own"
)
_SPENT_LINK = Phrase(
    "roster-link-spent", "this link has been used: ask the organiser for a new one"
)
_JOINED = Phrase(
    "joined-already", "you have joined this league already: this link is somebody else's"
)


def preview_roster(league: League, data: bytes) -> tuple[Report, list[Person]]:
    """What `import_roster` would do, and the people to give to `add_people` if that is right."""
    listed = read_class_list(data)
    return _merged(league, listed).report, listed.people


def import_roster(league: League, data: bytes) -> Report:
    """Add those who are not on the roster yet, and update the others. Nobody is ever removed."""
    return add_people(league, read_class_list(data))


def add_people(league: League, listed: ClassList) -> Report:
    with changing_leagues():
        league.refresh_from_db()
        merged = _merged(league, listed)
        for member in merged.altered:
            member.save(update_fields=[*DETAILS, "columns", "removed"])
        Member.objects.bulk_create(merged.new)
        if merged.anybody_returns:
            League.objects.on_the_roster_of(league.course_id).in_play().touch()
        share_bots(league)
        return merged.report


def _merged(league: League, listed: ClassList) -> Merged:
    members = list(Member.with_removed.filter(league=league.course_id))
    merged = merge(listed, members)
    if sum(not member.removed for member in members) + len(merged.new) > MAX_MEMBERS:
        raise InputError(_FULL(max_members=f"{MAX_MEMBERS:,}"))
    for member in merged.new:
        member.league_id = league.course_id
    return merged


def correct_member(
    member: Member, name: str, identifier: str, email: str, pseudonym: str, group: str = ""
) -> None:
    details = {
        "name": tidy_name(name, 200),
        "identifier": clean_line(identifier, 800),
        "email": clean_line(email, 1016),
        "pseudonym": tidy_name(pseudonym, 60),
        "group": clean_line(group, 400),
    }
    corrected = Member(**details)
    with changing_leagues():
        for other in Member.with_removed.filter(league=member.league).exclude(pk=member.pk):
            if name_key(other.pseudonym) == name_key(corrected.pseudonym):
                raise InputError(PSEUDONYM_TAKEN(pseudonym=quoted(corrected.pseudonym)))
            if identity(other) == identity(corrected) and not other.removed:
                raise InputError(_SAME_PERSON(member=quoted(other.name)))
            if name_key(other.group) == name_key(corrected.group):
                details["group"] = other.group
        Member.objects.filter(pk=member.pk).update(**details)
        share_bots(member.league)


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
