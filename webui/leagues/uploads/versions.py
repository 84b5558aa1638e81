"""Which of a bot's uploads plays. All of it is called under `changing_leagues`."""

from django.db.models import QuerySet
from django.utils import timezone

from arena.folders.packing import Packed
from arena.messages import Phrase
from arena.wire.client.describe import MAX_MATCHES
from webui.leagues.bots.hand_ins import that_count, to_be_marked
from webui.leagues.members.deadlines import Deadlines
from webui.leagues.models import Bot, Entry, League, Upload
from webui.leagues.uploads.storage import store

LABEL_LENGTH = 12
MATCHES_AT_ONCE = 2
"""For an author's bot. An organiser's may be a reference, for which everybody is waiting."""
OUTPUTS_KEPT = 20

_NOT_BUILT_YET = Phrase("upload-pending", "its upload has yet to be built and tried")
_NONE_WORKS = Phrase("upload-failed", "its upload failed: mend it, and upload it again")

_USABLE = (Upload.State.READY, *Upload.PENDING)


def uploads_of(bot: Bot) -> QuerySet[Upload]:
    return Upload.objects.filter(version__bot=bot).select_related("version")


def add_version(bot: Bot, packed: Packed, *, choose: bool = True) -> Upload:
    """The same files are the same version. If that failed, it is built and tried again.

    Unless it is chosen, it plays only where it is handed in.
    """
    upload = uploads_of(bot).filter(sha256=packed.sha256).first()
    if upload is None:
        number, label = bot.versions.count() + 1, packed.sha256[:LABEL_LENGTH]
        version = bot.versions.create(number=number, label=label)
        upload = Upload(version=version, sha256=packed.sha256, runtime=packed.runtime[:60])
    elif upload.state == Upload.State.FAILED:
        upload.state, upload.reason, upload.output = Upload.State.QUEUED, "", ""
        upload.image_id = ""
    upload.source, upload.chosen_at = store(packed), timezone.now() if choose else upload.chosen_at
    upload.save()
    older = uploads_of(bot).exclude(pk=upload.pk).order_by("-pk")[OUTPUTS_KEPT:]
    Upload.objects.filter(pk__in=older.values("pk")).exclude(output="").update(output="")
    follow_choice(bot)
    return upload


def follow_choice(bot: Bot) -> None:
    """Of the uploads that are ready, the one that was chosen last plays."""
    chosen = uploads_of(bot).exclude(chosen_at=None).exclude(source=None).order_by("chosen_at")
    if best := chosen.filter(state=Upload.State.READY).last():
        bot.uploaded, bot.endpoint, bot.gateway, bot.house = True, "", "", ""
        bot.version, bot.games, bot.table_sizes = best.version, best.games, best.table_sizes
        bot.max_matches = MAX_MATCHES if bot.listed_in_id else MATCHES_AT_ONCE
        bot.described_at, bot.paused_at, bot.paused_reason = timezone.now(), None, ""
    elif bot.uploaded and (latest := chosen.last()):
        bot.version, bot.paused_at = latest.version, bot.paused_at or timezone.now()
        bot.paused_reason = _NOT_BUILT_YET() if latest.is_pending else _NONE_WORKS()
    else:
        return
    bot.paused_details = ""
    bot.save()
    bot.touch_leagues()


def freeze_uploads(league: League) -> None:
    """As a tournament starts. An upload that has no verdict yet counts, unless it then fails."""
    unfrozen = league.entries.filter(frozen=None, seed__isnull=False)
    handed_in = Upload.objects.filter(version__bot__entries__in=unfrozen, state__in=_USABLE)
    chosen = handed_in.exclude(chosen_at=None).order_by("chosen_at")
    latest = dict(chosen.values_list("version__bot", "version"))
    entries = list(unfrozen.select_related("bot"))
    for entry in entries:
        # Or it could be uploaded after the start, and be frozen then.
        is_too_late = entry.bot.uploaded or (
            league.takes_only_uploads and not entry.bot.listed_in_id
        )
        entry.frozen_id = latest.get(entry.bot_id, entry.bot.version_id if is_too_late else None)
    Entry.objects.store([entry for entry in entries if entry.frozen_id], "frozen")


def fall_back(failed: Upload) -> None:
    """A tournament that was waiting for it takes the version that was handed in before."""
    bot = failed.version.bot
    usable = uploads_of(bot).filter(state__in=_USABLE).exclude(chosen_at=None).exclude(source=None)
    for entry in Entry.objects.filter(frozen=failed.version, league__ended_at=None, hand_ins=None):
        earlier = usable.filter(version__created_at__lte=entry.league.started_at)
        if before := earlier.order_by("chosen_at").last():
            entry.frozen = before.version
        elif not (bot.uploaded or entry.league.takes_only_uploads):
            entry.frozen = None
        entry.save(update_fields=["frozen"])
        entry.league.touch()


def follow_verdict(upload: Upload) -> None:
    """An assignment that was waiting for it takes the hand-in before, if it is of no use there."""
    for entry in Entry.objects.filter(frozen=upload.pk, hand_ins__upload=upload).distinct():
        deadline = Deadlines(entry.league).of_entry(entry)
        counting = that_count(entry.hand_ins.filter(settled=True), deadline)
        if marked := to_be_marked(entry.league, counting):
            entry.frozen_id = marked.upload_id
            entry.save(update_fields=["frozen"])
            entry.league.touch()
