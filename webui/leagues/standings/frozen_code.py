"""The code that was marked, as programs that look for plagiarism read it."""

import shutil
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

from django.utils.text import slugify

from arena.sheets import write_sheet
from webui.leagues.bots.hand_ins import WITH_HAND_INS
from webui.leagues.members.deadlines import Deadlines
from webui.leagues.models import Entry, League, Source, Upload
from webui.leagues.standings.work import work_of

MAX_FOLDER_LENGTH = 120


@dataclass(frozen=True)
class Frozen:
    entry: Entry
    upload: Upload
    names: list[str]
    folder: str


def frozen_code(league: League) -> list[Frozen]:
    """Before an assignment's deadline, what would be frozen. A group has one, or it would match."""
    deadlines, found, taken = Deadlines(league), [], set()
    entries = league.entries.filter(bot__listed_in=None).select_related("bot").order_by("pk")
    uploads = Upload.objects.filter(pk__in=entries.values("frozen")).defer("output").in_bulk()
    for entry in entries.prefetch_related("bot__owners", "kept_by", WITH_HAND_INS):
        hand_in = work_of(league, entry, deadlines.of_entry(entry)).hand_in
        upload = hand_in.upload if hand_in else uploads.get(entry.frozen_id or 0)
        if upload is None or upload.source_id is None or entry.state == Entry.State.RETIRED:
            continue
        people = [(each.name, each.identifier) for each in deadlines.groups.behind(entry)]
        people = people or [(owner.username, "") for owner in entry.bot.owners.all()]
        words = (slugify(f"{name} {key.partition('@')[0]}") for name, key in people)
        folder = "+".join(filter(None, words))[:MAX_FOLDER_LENGTH]
        if not folder or folder in taken:
            folder = f"{folder}_bot-{entry.bot_id}".lstrip("_")
        taken.add(folder)
        found.append(Frozen(entry, upload, [name for name, _ in people], folder))
    return found


def equal_code(league: League) -> list[list[Frozen]]:
    """The entries whose files are the same to the byte."""
    by_hash = defaultdict(list)
    for each in frozen_code(league):
        by_hash[each.upload.sha256].append(each)
    return [equal for equal in by_hash.values() if len(equal) > 1]


def equal_code_sheet(league: League) -> Iterator[bytes]:
    rows = (
        [each.upload.sha256, each.folder, ", ".join(each.names), each.entry.bot.name]
        for equal in equal_code(league)
        for each in equal
    )
    return write_sheet(["sha256", "folder", "names", "bot"], rows)


def write_code(league: League, file: IO[bytes]) -> None:
    """A ZIP archive with a folder for each entry, and nothing beside them."""
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for each in frozen_code(league):
            with tempfile.TemporaryFile() as stored:
                stored.writelines(Source(pk=each.upload.sha256).pieces_in_order())
                _copy(zipfile.ZipFile(stored), archive, each.folder)


def _copy(source: zipfile.ZipFile, target: zipfile.ZipFile, folder: str) -> None:
    for name in source.namelist():
        with source.open(name) as read, target.open(f"{folder}/{name}", "w") as written:
            shutil.copyfileobj(read, written)
