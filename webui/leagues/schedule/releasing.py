"""Releasing a gauntlet's sealed matches and held marks. It is final: what is seen stays known."""

from django.utils import timezone

from arena.errors import InputError
from arena.messages import Message, Phrase
from webui.accounts.models import User
from webui.leagues import record
from webui.leagues.locks import changing_leagues
from webui.leagues.models import League

_NEVER_SEALED = Phrase(
    "never-sealed",
    "%(league)s has nothing to release: "
    "only a gauntlet with the same deals or hold_marks is sealed",
)
_RELEASED = Phrase("released-already", "the matches of %(league)s have been released already")
_TOO_SOON = Phrase(
    "nothing-to-release", "%(league)s has no match yet: release them after its start"
)


def why_not_release(league: League) -> Message | None:
    if not league.is_sealed:
        return (_RELEASED if league.seals else _NEVER_SEALED)(league=league.name)
    return None if league.matches.filter(rated=True).exists() else _TOO_SOON(league=league.name)


def release(league: League, by: User | None) -> None:
    with changing_leagues():
        league.refresh_from_db()
        if problem := why_not_release(league):
            raise InputError(problem)
        league.touch(unsealed_at=timezone.now())
        record.write(league, record.RELEASED(), by)


def release_at_the_end(league: League) -> None:
    """A class may have somebody who is still to hand in, so there it is left to the organiser."""
    if not (why_not_release(league) or league.has_a_roster or league.hold_marks):
        league.touch(unsealed_at=timezone.now())
        record.write_automatic(league, record.RELEASED(), record.ENDED_WITHOUT_ROSTER())
