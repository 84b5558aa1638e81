"""The games that play by themselves on the front page and the projector."""

from typing import NamedTuple

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils.translation import get_language

from arena.errors import InputError
from arena.wire.logfile.log import decode_log
from webui.leagues.models import Match, MatchLog
from webui.replay.frames import replay_of
from webui.replay.schema import Replay

NEWEST = 4
"""How many matches take turns."""


class Showing(NamedTuple):
    match: Match
    number: int
    replay: Replay


def newest_with_moves(matches: QuerySet[Match]) -> list[Match]:
    played = matches.filter(state=Match.State.DONE, void=False).select_related("league")
    newest = list(played.order_by("-finished_at")[:NEWEST])
    # Asked apart, since a join would visit every log. The newest are the last to be pruned.
    whole = set(
        MatchLog.objects.filter(match__in=newest, pruned=False).values_list("pk", flat=True)
    )
    return [match for match in newest if match.pk in whole]


def showing(matches: QuerySet[Match], turn: int) -> Showing | None:
    """The first game of each of the newest matches, then the second of each, and so on."""
    newest = newest_with_moves(matches)
    if not newest:
        return None
    lap, index = divmod(turn, len(newest))
    match = newest[index]
    number = lap % match.games + 1
    # An erasure changes the hash, so no process goes on showing the old names.
    sha256 = MatchLog.objects.filter(pk=match.pk).values_list("sha256", flat=True).first()
    try:
        # Everybody who opens the page is shown the same few games.
        replay = cache.get_or_set(
            f"showing/{match.pk}/{sha256}/{number}/{get_language()}",
            lambda: replay_of(decode_log(bytes(match.log.data)), number),
        )
    except InputError:
        return None
    return Showing(match, number, replay) if replay else None
