"""Bounding the disk that a ladder takes. Results and ratings stay; old replays go."""

from django.db import transaction

from arena.wire.logfile.log import prune
from webui.leagues.models import League, MatchLog, Notebook

AT_ONCE = 200


def prune_logs(league: League, keep: int) -> bool:
    """Drop the moves and notes of some matches beyond the newest `keep`. True if more are left."""
    whole = MatchLog.objects.filter(match__league=league, pruned=False).order_by("-match_id")
    ids = list(whole.values_list("pk", flat=True)[keep : keep + AT_ONCE + 1])
    logs = list(MatchLog.objects.filter(pk__in=ids[:AT_ONCE]))
    for log in logs:
        log.data, log.pruned = prune(bytes(log.data)), True
    if logs:
        with transaction.atomic():
            for log in logs:
                log.save(update_fields=["data", "pruned"])
            Notebook.objects.filter(participation__match__in=ids[:AT_ONCE]).delete()
    return len(ids) > AT_ONCE
