"""A league's record: what each line says, and writing one."""

from typing import Any

from arena.errors import InputError
from arena.messages import Message, Phrase
from arena.text import clean_line
from webui.accounts.models import User
from webui.leagues.models import League, Ruling

MAX_REASON_LENGTH = 500

PAUSED = Phrase("record-paused", "Paused the league")
RESUMED = Phrase("record-resumed", "Resumed the league")
STARTED = Phrase("record-started", "Started the league")
STARTED_ROUND = Phrase("record-started-round", "Started round %(number)s")
RESET = Phrase("record-reset", "Took back the start")
REOPENED = Phrase("record-reopened", "Reopened the league")
RELEASED = Phrase("record-released", "Released the matches")
ARCHIVED = Phrase("record-archived", "Archived the league")
BROUGHT_BACK = Phrase("record-brought-back", "Brought the league back from the archive")
ERASED = Phrase("record-erased", "Erased a person's data. All results stand")
DISQUALIFIED = Phrase("record-disqualified", "Disqualified %(name)s")
VOIDED = Phrase("record-voided", "Voided match %(number)s")
REPLAYED = Phrase("record-replayed", "Replayed match %(old)s as match %(new)s")
UNLINKED = Phrase("record-unlinked", "Unlinked the account of %(name)s")
REMOVED = Phrase("record-removed", "Took %(name)s off the roster")
PASSED_OVER = Phrase("record-passed-over", "Passed over %(name)s")
EXTENDED = Phrase("record-extended", "Gave %(names)s until %(moment)s")
HANDED_IN = Phrase("record-handed-in", "Handed in %(label)s for %(names)s")
MARKED_ANEW = Phrase("record-marked-anew", "Took version %(number)s of %(name)s for its mark")
REGRADED = Phrase("record-regraded", "Regraded %(name)s")
UNDID = Phrase("record-undid", "Undid: %(action)s")
SETTINGS = Phrase("record-settings", "%(changes)s")
CHANGED = Phrase("settings-changed", "changed %(name)s")
ADDED = Phrase("settings-added", "added %(name)s")
WEIGHED = Phrase("settings-weighed", "changed %(key)s of %(name)s from %(old)s to %(new)s")
RETIRED = Phrase("settings-retired", "retired %(name)s")

# The reasons that the league's own rules give.
CONNECTIONS_LOST = Phrase("connections-lost", "%(bots)s")
CONNECTION_LOST = Phrase(
    "connection-excused",
    "%(name)s lost its connection (%(count)s of the %(allowed)s excused in 24 hours)",
)
ENDED_WITHOUT_ROSTER = Phrase("ended-without-roster", "the league has ended, and has no roster")
LEFT_THE_BRACKET = Phrase("left-the-bracket", "it was drawn from a result that has changed")
OWNER_NOT_ON_ROSTER = Phrase("owner-not-on-roster", "an owner of it is not on the roster")
NAME_TAKEN = Phrase(
    "bot-name-taken", "%(league)s already has a bot called %(name)s: choose another name"
)
ONE_BOT_EACH = Phrase("one-bot-each", "%(league)s takes one bot from each owner, and has %(bot)s")
OWNER_DISQUALIFIED = Phrase(
    "owner-disqualified", "%(league)s has disqualified %(bot)s, and takes no other instead"
)

IS_ARCHIVED = Phrase("league-archived", "%(league)s is archived: bring it back first")
_NO_REASON = Phrase(
    "reason-missing", "this needs a reason: write one, for everybody in the league to read"
)
_LONG_REASON = Phrase(
    "reason-too-long", "the reason is too long: keep it to %(max_reason_length)s characters"
)


def checked_reason(reason: str) -> str:
    if len(reason) > MAX_REASON_LENGTH:
        raise InputError(_LONG_REASON(max_reason_length=MAX_REASON_LENGTH))
    if not (line := clean_line(reason, 4 * len(reason))):
        raise InputError(_NO_REASON())
    return line


def require_unarchived(league: League) -> None:
    if League.objects.filter(pk=league.pk).exclude(archived_at=None).exists():
        raise InputError(IS_ARCHIVED(league=league.name))


def write(league: League, action: Message, by: User | None, **fields: Any) -> Ruling:
    """With no `by`, it was done from the terminal.

    Every ruling and change of settings ends here, in its own transaction. So it is here that an
    archived league refuses them all.
    """
    require_unarchived(league)
    return write_even_if_archived(league, action, by, **fields)


def write_even_if_archived(
    league: League, action: Message, by: User | None, **fields: Any
) -> Ruling:
    """For what concerns people, since other leagues may share its roster."""
    return league.rulings.create(action=action, made_by=by, **fields)


def write_automatic(league: League, action: Message, reason: str, **fields: Any) -> Ruling:
    """For what follows from the league's rules."""
    return write_even_if_archived(league, action, None, automatic=True, reason=reason, **fields)
