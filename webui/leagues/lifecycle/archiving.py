"""Putting a league away with all that it holds, and bringing it back."""

from django.utils import timezone

from webui.accounts.models import User
from webui.leagues import record
from webui.leagues.locks import changing_leagues
from webui.leagues.models import League


def archive(league: League, by: User | None) -> None:
    """Matches that are running finish; no other starts."""
    with changing_leagues():
        league.refresh_from_db()
        if not league.is_archived:
            record.write(league, record.ARCHIVED(), by)
            league.touch(archived_at=timezone.now())


def bring_back(league: League, by: User | None) -> None:
    """It goes on from where it was, and an absent bot's grace starts afresh."""
    with changing_leagues():
        league.refresh_from_db()
        if league.is_archived:
            league.touch(archived_at=None, released_at=timezone.now())
            record.write(league, record.BROUGHT_BACK(), by)
