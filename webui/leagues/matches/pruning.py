"""Bounding the disk that a ladder takes. Results and ratings stay; old replays go."""

from django.db import transaction

from arena.wire.logfile.log import LogError, prune
from webui.leagues.health import note_incident_once
from webui.leagues.models import Incident, League, MatchLog, Notebook, Review

AT_ONCE = 200


def prune_logs(league: League, keep: int) -> bool:
    """Drop the moves and notes of some matches beyond the newest `keep`. True if more are left."""
    ids = _due(league, keep)
    logs = [log for log in MatchLog.objects.filter(pk__in=ids[:AT_ONCE]) if _drop_moves(log)]
    if logs:
        with transaction.atomic():
            for log in logs:
                # An erasure may have rewritten it since, and must not be undone.
                unchanged = MatchLog.objects.filter(pk=log.pk, sha256=log.sha256)
                unchanged.update(data=log.data, pruned=True)
            for kept in (Notebook, Review):
                kept.objects.filter(participation__match__in=[log.pk for log in logs]).delete()
    return len(ids) > AT_ONCE


def _due(league: League, keep: int) -> list[int]:
    """A log that is on record as unreadable is passed over, and tried again once it is not."""
    whole = MatchLog.objects.filter(match__league=league, pruned=False).order_by("-match_id")
    ids = whole.values_list("pk", flat=True)
    unreadable = ids.filter(match__incidents__kind=Incident.Kind.LOG_UNREADABLE)
    return list(ids.filter(pk__lte=ids[keep : keep + 1]).exclude(pk__in=unreadable)[: AT_ONCE + 1])


def _drop_moves(log: MatchLog) -> bool:
    try:
        log.data, log.pruned = prune(bytes(log.data)), True
    except LogError as error:
        # The rest is a cure for somebody who has downloaded a file.
        cause = str(error).partition(":")[0]
        note_incident_once(Incident.Kind.LOG_UNREADABLE, cause, log.pk)
    return log.pruned
