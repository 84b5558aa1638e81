"""Just before the deal: who has come, and what follows if somebody has not."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import timedelta
from itertools import compress

from django.db.models import prefetch_related_objects
from django.utils import timezone

from arena.match.plan import Plan
from arena.match.player import Absentee
from arena.match.record import Entrant
from arena.sandbox.client import Code
from arena.wire.client.describe import BotUnavailableError
from arena.wire.client.remote import RemoteBot
from webui.leagues import remarks
from webui.leagues.bots.presence import (
    Contact,
    attempt_contact,
    freeze,
    is_as_last_heard,
    is_our_failure,
    note_contact,
)
from webui.leagues.bots.readiness import Readiness, upload_of
from webui.leagues.locks import changing_leagues
from webui.leagues.matches.dealing import deal
from webui.leagues.matches.leases import Lease
from webui.leagues.matches.replays import result_to_replace
from webui.leagues.models import Entry, League, Match, Participation, Upload
from webui.leagues.uploads.storage import code_of

ASK_AGAIN_AFTER = timedelta(seconds=2)


@dataclass(frozen=True)
class UploadedBot:
    """It has yet to be given its containers."""

    entrant: Entrant
    code: Code


Seated = RemoteBot | UploadedBot | Absentee


def call_roll(lease: Lease) -> tuple[Plan, list[Seated]] | None:
    """The entrants, with their versions pinned; or None, having dealt with the match otherwise."""
    entries = _entries(lease.match_id)[1]
    prefetch_related_objects([e.bot for e in entries if e.bot.needs_claim], "owners")
    called = [_is_active(e) and not (e.bot.uploaded or upload_of(e)) for e in entries]
    with ThreadPoolExecutor(len(entries)) as dialling:
        outcomes = list(dialling.map(_contact, entries, called))
    for entry, outcome in zip(entries, outcomes, strict=True):
        if is_our_failure(entry.bot, outcome):
            awaiting = remarks.AWAITING_HOUSE if entry.bot.house else remarks.AWAITING_GATEWAY
            lease.postpone(ASK_AGAIN_AFTER, awaiting())
            return None
    with changing_leagues():
        for entry, outcome in zip(entries, outcomes, strict=True):
            if outcome is not None:
                _take_note(entry, outcome)
        # An owner or an organiser may have acted while the bots were being called.
        seats, entries = _entries(lease.match_id)
        match = seats[0].match
        found = [_find(*each) for each in zip(entries, outcomes, strict=True)]
        if names := _awaiting_a_verdict(entries, found):
            lease.postpone(ASK_AGAIN_AFTER, remarks.AWAITING_BUILD(names=names))
            return None
        readiness = Readiness([entry.bot for entry in entries])
        contacts = [
            reached if _is_ready(entry, readiness) else None
            for entry, reached in zip(entries, found, strict=True)
        ]
        missing = [entry for entry, reached in zip(entries, contacts, strict=True) if not reached]
        if missing and not _goes_ahead_without(match, lease, missing):
            return None
        lease.begin_attempt()
        plan = deal(match, entries[0].version if contacts[0] else None)
        entrants = [_seat(*each) for each in zip(seats, entries, contacts, strict=True)]
    return plan, entrants


def _entries(match_id: int) -> tuple[list[Participation], list[Entry]]:
    """A challenge has no entries, so its bots get ones that are never saved."""
    seats = list(
        Participation.objects.filter(match=match_id).select_related("match__league", "bot__version")
    )
    match = seats[0].match
    stored = match.league.entries.filter(bot__in=[seat.bot_id for seat in seats])
    by_bot = {e.bot_id: e for e in stored.select_related("frozen")} if match.rated else {}
    entries = [by_bot.get(seat.bot_id) or Entry(league=match.league) for seat in seats]
    for seat, entry in zip(seats, entries, strict=True):
        entry.bot = seat.bot
    return seats, entries


def _take_note(entry: Entry, outcome: Contact | BotUnavailableError) -> None:
    awaits_freezing = entry.seed is not None and entry.frozen_id is None
    if awaits_freezing or not is_as_last_heard(entry.bot, outcome):
        note_contact(entry.bot, outcome)
    if awaits_freezing and isinstance(outcome, Contact):
        freeze(entry.bot, League.objects.filter(pk=entry.league_id))


def _is_active(entry: Entry) -> bool:
    return entry.is_active and not entry.bot.retired


def _contact(entry: Entry, is_called: bool) -> Contact | BotUnavailableError | None:
    return attempt_contact(entry.bot) if is_called else None


def _find(entry: Entry, outcome: Contact | BotUnavailableError | None) -> Contact | Upload | None:
    if entry.bot.uploaded and entry.seed is not None and entry.frozen_id is None:
        entry.frozen = entry.bot.version
        entry.save(update_fields=["frozen"])
    return upload_of(entry) or (outcome if isinstance(outcome, Contact) else None)


def _awaiting_a_verdict(entries: Sequence[Entry], found: Sequence[object]) -> list[str]:
    """A tournament waits for what was uploaded before its start to be built and tried."""
    pending = [isinstance(upload, Upload) and upload.is_pending for upload in found]
    frozen = [entry for entry in compress(entries, pending) if entry.frozen_id]
    return list(dict.fromkeys(entry.bot.name for entry in frozen if _is_active(entry)))


def _is_ready(entry: Entry, readiness: Readiness) -> bool:
    if readiness.absence(entry):
        return False
    league = entry.league
    is_capped = entry.pk and league.is_ladder and entry.version.number > league.versions_per_day
    return not (is_capped and readiness.out_of_versions(entry))


def _goes_ahead_without(match: Match, lease: Lease, missing: Sequence[Entry]) -> bool:
    league, absent = match.league, {entry.bot_id for entry in missing}
    names = list(dict.fromkeys(entry.bot.name for entry in missing))
    if match.round and (grace := max(_grace_left(league, each) for each in missing)) > timedelta():
        lease.postpone(min(grace, ASK_AGAIN_AFTER), remarks.AWAITING(names=names))
        return False
    # A missing reference would raise the entrant's mark.
    is_playable = league.seating.sides - len(missing) > 1 and not any(e.reference for e in missing)
    if old := result_to_replace(match):
        if is_playable and not old.participations.filter(bot__in=absent, absent=False).exists():
            return True
        remark = remarks.OLD_RESULT_STANDS(names=names, number=old.pk)
        lease.close(Match.State.CANCELLED, remark=remark)
    elif not match.round:
        lease.close(Match.State.CANCELLED, remark=remarks.NOT_RATED(names=names))
    elif is_playable:
        return True
    else:
        lease.close(Match.State.WALKOVER, remark=remarks.WALKOVER(names=names))
        match.participations.filter(bot__in=absent).update(absent=True)
        match.participations.update(version=None)
    if match.rated:
        league.touch()
    return False


def _grace_left(league: League, entry: Entry) -> timedelta:
    """One absence has one grace, however many matches it spans. Only playing ends it."""
    must_be_uploaded = league.takes_only_uploads and not entry.bot.listed_in_id
    # Nothing that its owner can do would bring these back.
    if not _is_active(entry) or must_be_uploaded or upload_of(entry):
        return timedelta()
    now = timezone.now()
    if entry.absent_since is None:
        entry.absent_since = now
        entry.save(update_fields=["absent_since"])
    return max(entry.absent_since, league.released_at or now) + league.grace - now


def _seat(seat: Participation, entry: Entry, reached: Contact | Upload | None) -> Seated:
    bot, version = entry.bot, entry.version
    seat.version = version if reached else None
    seat.save(update_fields=["version"])
    entrant = Entrant(bot.name, version.label, version.pk)
    if reached is None:
        return Absentee(entrant)
    if entry.absent_since:
        entry.absent_since = None
        entry.save(update_fields=["absent_since"])
    if isinstance(reached, Upload):
        return UploadedBot(entrant, code_of(reached))
    return RemoteBot(reached.route, entrant, reached.description.max_batch, is_ours=bool(bot.house))
