"""Bots that were entered to dial out, and never did. Entering one takes no proof of anything."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from webui.leagues.locks import changing_leagues
from webui.leagues.models import Bot, Entry, League

PATIENCE = timedelta(days=7)


def _never_came() -> Q:
    """A seeded bot is part of its tournament's results, if only by walkovers."""
    seeded = Entry.objects.exclude(seed=None).values("bot")
    return Q(house="", endpoint="", uploaded=False, described_at=None) & ~Q(pk__in=seeded)


def renew_patience(bot: Bot) -> None:
    """Its owner has just been told that it is entered, so it must not be retired a moment later."""
    with changing_leagues():
        Bot.objects.filter(pk=bot.pk).update(entered_again_at=timezone.now())


def retire_no_shows() -> None:
    long_ago = timezone.now() - PATIENCE
    old = Bot.objects.filter(_never_came(), retired=False, versions__created_at__lt=long_ago)
    overdue = old.exclude(entered_again_at__gte=long_ago)
    if not overdue.exists():
        return
    with changing_leagues():
        bot_ids = list(overdue.values_list("pk", flat=True))
        in_play = League.objects.in_play()
        in_play.filter(entries__bot__in=bot_ids).touch()
        active = Entry.objects.filter(bot__in=bot_ids, league__in=in_play, state=Entry.State.ACTIVE)
        active.update(state=Entry.State.RETIRED)
        Bot.objects.filter(pk__in=bot_ids).update(retired=True)


def names_in_use(league: League) -> Iterable[str]:
    """A retired bot keeps its name for its results, so one that never came gives it up."""
    entered = Bot.objects.filter(entries__league=league)
    return entered.exclude(_never_came() & Q(retired=True)).values_list("name", flat=True)
