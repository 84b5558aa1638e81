"""One bot's logs, with what it wrote, for its owners."""

import json
import zipfile
from typing import IO

from django.db.models import Exists, OuterRef, QuerySet

from arena.errors import InputError
from arena.messages import Phrase
from arena.text import name_key, quoted, suggestion
from arena.wire.logfile.log import SUFFIX
from webui.accounts.models import Visitor
from webui.leagues.members.access import readable_matches
from webui.leagues.models import Bot, League, MatchLog, Notebook, Participation

USUAL, MOST = 100, 2000
"""Matches in one archive."""

_NO_VERSION = Phrase("no-such-version", "it has no version %(number)s: its latest is %(latest)s")
_NEVER_MET = Phrase("opponent-never-met", "it has not played against %(name)s: %(cure)s")


def own_games(
    visitor: Visitor, bot: Bot, version: int | None, opponent: str, league: League | None
) -> QuerySet[Participation]:
    """Its parts in the matches whose moves the visitor may read, the newest first."""
    matches = readable_matches(visitor).filter(log__pruned=False)
    matches = matches.filter(league=league) if league else matches
    seats = bot.participations.filter(Exists(matches.filter(pk=OuterRef("match"))))
    if opponent:
        met = Participation.objects.filter(match__in=seats.values("match")).exclude(bot=bot)
        names = dict(met.order_by().values_list("bot", "bot__name").distinct())
        ids = [pk for pk, name in names.items() if name_key(name) == name_key(opponent)]
        if names and not ids:
            cure = suggestion(opponent, sorted(set(names.values()))[:20])
            raise InputError(_NEVER_MET(name=quoted(opponent), cure=cure))
        seats = seats.filter(match__in=met.filter(bot__in=ids).values("match"))
    if version is not None:
        if not 1 <= version <= (latest := bot.versions.count()):
            raise InputError(_NO_VERSION(number=version, latest=latest))
        seats = seats.filter(version__number=version)
    return seats.order_by("-match")


def write_own_games(seats: QuerySet[Participation], file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        for seat_id, match_id in list(seats.values_list("pk", "match")):
            stem = f"match-{match_id}"
            for log in MatchLog.objects.filter(pk=match_id, pruned=False):
                archive.writestr(stem + SUFFIX, bytes(log.data))
            for book in Notebook.objects.filter(pk=seat_id):
                notes = json.dumps(book.all_notes(), indent=2, ensure_ascii=False)
                if book.notes:
                    archive.writestr(f"{stem}-notes.json", notes, zipfile.ZIP_DEFLATED)
                if book.output:
                    archive.writestr(f"{stem}-output.txt", book.output, zipfile.ZIP_DEFLATED)
