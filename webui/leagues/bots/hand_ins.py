"""What a bot has handed in to its assignments, and which of it is to be marked."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Prefetch

from webui.leagues.bots.readiness import other_table
from webui.leagues.members.deadlines import Deadlines, is_in_time
from webui.leagues.models import Bot, Entry, HandIn, League, Upload

WITH_HAND_INS = Prefetch(
    "hand_ins", HandIn.objects.select_related("upload__version").defer("upload__output")
)


def note_hand_ins(bot: Bot, at: datetime, only: League | None = None) -> None:
    """Its latest choice of code goes to each assignment that is still open to it.

    The first time, so does its last version that works, in case the latest should not.
    """
    entries = bot.entries.filter(league__in=League.objects.assignments().unarchived())
    entries = entries.exclude(state=Entry.State.DISQUALIFIED).select_related("league")
    uploads = Upload.objects.filter(version__bot=bot).exclude(chosen_at=None).exclude(source=None)
    chosen = list(uploads.order_by("chosen_at").values_list("pk", "state"))
    ready = [place for place, (_, state) in enumerate(chosen) if state == Upload.State.READY]
    for entry in entries.filter(league=only) if only else entries:
        if is_in_time(at, Deadlines(entry.league).of_entry(entry)):
            first = -1 if entry.hand_ins.exists() or not ready else ready[-1]
            HandIn.objects.bulk_create(
                HandIn(entry=entry, upload_id=upload, at=at) for upload, _ in chosen[first:]
            )


def that_count(hand_ins: Iterable[HandIn], deadline: datetime | None) -> list[HandIn]:
    standing = (each for each in hand_ins if not each.withdrawn)
    return [each for each in standing if each.by_staff or is_in_time(each.at, deadline)]


def to_be_marked(league: League, counting: list[HandIn]) -> HandIn | None:
    """The latest that works, or may yet. If none does, the latest."""
    usable = [each for each in counting if each.upload.is_pending or works(each.upload, league)]
    return next(reversed(usable or counting), None)


def works(upload: Upload, league: League) -> bool:
    is_ready = upload.state == Upload.State.READY and upload.source_id is not None
    return is_ready and not other_table(league, upload)
