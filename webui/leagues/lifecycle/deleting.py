"""Deleting a league for good. Accounts, and the bots that they own, outlive it."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils import timezone

from arena.errors import InputError
from arena.messages import Message, Phrase
from arena.text import quoted
from webui.leagues.free_pages import wipe_free_pages
from webui.leagues.locks import changing_leagues, let_others_in
from webui.leagues.models import Bot, Entry, League, Match, Member, Participation, Service
from webui.leagues.uploads.storage import delete_unused_sources

PATIENCE = 20.0
"""Seconds for which its last matches may go on, before it is deleted all the same."""
MATCHES_AT_ONCE = 500

_LENDS_ROSTER = Phrase(
    "league-lends-roster",
    "the roster of %(league)s is also that of %(others)s: delete each of those first, or archive "
    "this one instead",
)
_SEEDS = Phrase(
    "league-seeds-another",
    "bots of %(league)s go on to %(others)s: delete each of those first, or archive this one "
    "instead",
)
_UNCONFIRMED = Phrase("deletion-unconfirmed", "that is not this league's slug: type %(slug)s")


@dataclass(frozen=True)
class Deletion:
    """How many of each thing would go with a league."""

    matches: int
    members: int
    listed_bots: int
    ownerless_bots: int
    """Those that staff uploaded for a member, or that an erasure left, and play nowhere else."""
    bots_kept: int


def plan_deletion(league: League) -> Deletion:
    """Raises `InputError` while another league needs it."""
    if problem := why_not_delete(league):
        raise InputError(problem)
    ownerless = _ownerless_bots(league).count()
    return Deletion(
        matches=league.matches.count(),
        members=Member.with_removed.filter(league=league).count(),
        listed_bots=league.listed_bots.count(),
        ownerless_bots=ownerless,
        bots_kept=league.entries.filter(bot__listed_in=None).count() - ownerless,
    )


def why_not_delete(league: League) -> Message | None:
    if borrowers := league.borrowers.all():
        return _LENDS_ROSTER(league=league.name, others=_names(borrowers))
    hosts = Entry.objects.filter(bot__listed_in=league).exclude(league=league).values("league")
    if finals := League.objects.filter(Q(seed_from=league) | Q(pk__in=hosts)):
        return _SEEDS(league=league.name, others=_names(finals))
    return None


def delete_league(league: League, typed_slug: str) -> Deletion:
    """One that is interrupted leaves the league archived, and can be run again."""
    if typed_slug.strip().lower() != league.slug:
        raise InputError(_UNCONFIRMED(slug=league.slug))
    with changing_leagues():
        deletion = plan_deletion(league)
        League.objects.filter(pk=league.pk).update(archived_at=timezone.now())
    delete_leagues([league])
    wipe_free_pages()
    return deletion


def delete_leagues(leagues: Sequence[League]) -> None:
    """They have been archived, so no match of theirs starts."""
    matches = Match.objects.filter(league__in=leagues)
    if Service.objects.alive().exists():
        _wait_until_quiet(matches)
    while ids := list(matches.order_by("-pk").values_list("pk", flat=True)[:MATCHES_AT_ONCE]):
        with changing_leagues():
            Match.objects.filter(pk__in=ids).delete()
        if len(ids) == MATCHES_AT_ONCE:
            let_others_in()
    with changing_leagues():
        for league in leagues:
            if problem := why_not_delete(league):
                raise InputError(problem)
            _ownerless_bots(league).delete()
            League.objects.filter(pk=league.pk).delete()
        delete_unused_sources()


def _wait_until_quiet(matches: QuerySet[Match]) -> None:
    """A worker would take a league that vanishes in its hands for a fault."""
    deadline = time.monotonic() + PATIENCE
    while matches.filter(state=Match.State.RUNNING).exists() and time.monotonic() < deadline:
        time.sleep(0.2)


def _ownerless_bots(league: League) -> QuerySet[Bot]:
    here = Bot.objects.filter(entries__league=league, listed_in=None, owners=None)
    return (
        here.filter(Q(uploaded=True) | Q(retired=True))
        .exclude(pk__in=Entry.objects.exclude(league=league).values("bot"))
        .exclude(pk__in=Participation.objects.exclude(match__league=league).values("bot"))
    )


def _names(leagues: QuerySet[League]) -> list[str]:
    return [quoted(league.name) for league in leagues]
