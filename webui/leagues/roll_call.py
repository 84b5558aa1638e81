"""Just before the deal: who has come, and what follows if somebody has not."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.utils import timezone

from arena.match.player import Absentee
from arena.match.record import Entrant
from arena.wire.describe import BotUnavailableError
from arena.wire.remote import RemoteBot
from webui.leagues.leases import Lease
from webui.leagues.locks import changing_leagues
from webui.leagues.models import Entry, League, Match, Participation
from webui.leagues.presence import Contact, attempt_contact, is_our_failure, note_contact
from webui.leagues.readiness import Allowances, obstacle

ASK_AGAIN_AFTER = timedelta(seconds=2)


def call_roll(match: Match, lease: Lease) -> list[RemoteBot | Absentee] | None:
    """The entrants, with their versions pinned; or None, having dealt with the match otherwise."""
    seats = list(match.participations.select_related("bot").prefetch_related("bot__owners"))
    entries = [_entry(match, seat) for seat in seats]
    with ThreadPoolExecutor(len(seats)) as dialling:
        outcomes = list(dialling.map(_contact_if_active, entries))
    with changing_leagues():
        for entry, outcome in zip(entries, outcomes, strict=True):
            if is_our_failure(entry.bot, outcome):
                awaited = "house bots" if entry.bot.house else "gateway"
                lease.postpone(ASK_AGAIN_AFTER, f"Waiting for the {awaited}.")
                return None
            if outcome is not None:
                note_contact(entry.bot, outcome)
            if entry.pk:
                entry.refresh_from_db(fields=["state", "frozen"])
        contacts = [_if_ready(match, *pair) for pair in zip(entries, outcomes, strict=True)]
        missing = [entry for entry, reached in zip(entries, contacts, strict=True) if not reached]
        if missing and not _goes_ahead_without(match, lease, missing):
            return None
        lease.begin_attempt()
        return [_seat(match, *each) for each in zip(seats, entries, contacts, strict=True)]


def _entry(match: Match, seat: Participation) -> Entry:
    """A challenge has no entries, so its bots get ones that are never saved."""
    entry = match.league.entries.get(bot=seat.bot) if match.rated else Entry(league=match.league)
    entry.bot = seat.bot
    return entry


def _contact_if_active(entry: Entry) -> Contact | BotUnavailableError | None:
    return attempt_contact(entry.bot) if entry.is_active and not entry.bot.retired else None


def _if_ready(match: Match, entry: Entry, outcome: object) -> Contact | None:
    if not isinstance(outcome, Contact) or obstacle(entry):
        return None
    on_ladder = match.rated and match.league.is_ladder
    return None if on_ladder and Allowances([entry.bot]).out_of_versions(entry) else outcome


def _goes_ahead_without(match: Match, lease: Lease, missing: Sequence[Entry]) -> bool:
    league = match.league
    names = ", ".join(entry.bot.name for entry in missing)
    if not match.round:
        lease.close(Match.State.CANCELLED, remark=f"{names} could not play. Nothing is rated.")
        league.touch()
        return False
    if (grace_left := max(_grace_left(league, entry) for entry in missing)) > timedelta():
        lease.postpone(min(grace_left, ASK_AGAIN_AFTER), f"Waiting for {names}.")
        return False
    if league.seating.sides - len(missing) > 1:
        return True
    lease.close(Match.State.WALKOVER, remark=f"{names} did not play.")
    match.participations.filter(bot__in=[entry.bot for entry in missing]).update(absent=True)
    match.participations.update(version=None)
    league.touch()
    return False


def _grace_left(league: League, entry: Entry) -> timedelta:
    """One absence has one grace, however many matches it spans. Only playing ends it."""
    if not entry.is_active:
        return timedelta()
    now = timezone.now()
    if entry.absent_since is None:
        entry.absent_since = now
        entry.save(update_fields=["absent_since"])
    return max(entry.absent_since, league.released_at or now) + league.grace - now


def _seat(
    match: Match, seat: Participation, entry: Entry, reached: Contact | None
) -> RemoteBot | Absentee:
    bot, version = entry.bot, entry.version
    seat.version = version if reached else None
    seat.save(update_fields=["version"])
    entrant = Entrant(bot.name, version.label, version.pk)
    if reached is None:
        return Absentee(entrant)
    if match.round:
        entry.absent_since = None
        entry.save(update_fields=["absent_since"])
    return RemoteBot(reached.route, entrant, reached.description.max_batch, is_ours=bool(bot.house))
