"""Finding somebody's places on rosters from what a sign-in provider vouches for."""

from collections import defaultdict

from django.conf import settings

from arena.text import name_key
from webui.accounts.models import User
from webui.leagues.locks import changing_leagues
from webui.leagues.members import roster
from webui.leagues.models import Member, Ruling


def places_of(verified_email: str, key: str) -> list[Member]:
    """Taken or not. A roster on which two rows fit gives none: it cannot tell who they are."""
    email, key = _comparable(verified_email), _comparable(key)
    if not (email or key):
        return []
    headings = set(map(name_key, settings.OIDC_COLUMNS))
    rows = Member.objects.values_list(
        "pk", "league", "email", "columns" if headings else "identifier"
    )
    fitting = defaultdict(list)
    for pk, course, their_email, known_by in rows.iterator():
        cells = _cells(known_by, headings) if headings else [known_by]
        if (email and email == _comparable(their_email)) or (
            key and key in map(_comparable, cells)
        ):
            fitting[course].append(pk)
    alone = [pks[0] for pks in fitting.values() if len(pks) == 1]
    return list(Member.objects.filter(pk__in=alone).select_related("league"))


def _cells(columns: dict[str, str], headings: set[str]) -> list[str]:
    return [str(cell) for heading, cell in columns.items() if name_key(heading) in headings]


def _comparable(text: str) -> str:
    """Only ASCII loses its case, so that no look-alike letter can pass for another.

    A spreadsheet drops the zeros of 007.
    """
    text = text.strip().encode().lower().decode()
    return text.lstrip("0") if text.isdecimal() else text


def is_free(member: Member) -> bool:
    """Once staff have unlinked a member, only the link that they send fills the place."""
    unlinked = member.rulings.filter(kind=Ruling.Kind.UNLINK, undone=False)
    return member.user_id is None and not unlinked.exists()


def take_places(user: User, places: list[Member]) -> list[Member]:
    """Join those that are free, and return them."""
    wanted = Member.objects.filter(pk__in=[place.pk for place in places], user=None)
    wanted = wanted.exclude(league__in=user.memberships.values("league"))
    if not wanted.exists():
        return []
    with changing_leagues():
        return [roster.join(user, roster.link_token(each)) for each in wanted if is_free(each)]
