"""Checking a league's standings against its logs."""

import hashlib
from collections.abc import Callable, Iterator
from math import isclose

from arena.match.verify import VerificationError, verify
from arena.wire.logfile.log import LogError, decode_log
from webui.leagues.locks import changing_leagues
from webui.leagues.models import League, MatchLog
from webui.leagues.standings.results import Logbook
from webui.leagues.standings.table import refresh_standings, work_out

_COMPARED = ("bot_id", "rank", "games", "points", "versus", "rating", "low", "high")


def faulty_logs(league: League, on_log: Callable[[int], None]) -> Iterator[str]:
    """A pruned log has no moves to judge. Its results are checked by `discrepancies`."""
    logs = MatchLog.objects.filter(match__league=league, pruned=False).order_by("match")
    for done, log in enumerate(logs.iterator(20), start=1):
        try:
            if hashlib.sha256(log.data).hexdigest() != log.sha256:
                raise LogError("its bytes do not have the published SHA-256")
            verify(decode_log(bytes(log.data)))
        except (LogError, VerificationError) as error:
            yield f"match {log.pk}: {error}"
        on_log(done)


def discrepancies(league: League) -> list[str]:
    """Where the published standings differ from a rebuild from the logs' headers."""
    logbook = Logbook(league)
    # Read ahead, since no league can store a result while the lock is held.
    logbook.results()
    with changing_leagues():
        league.refresh_from_db()
        if league.rated_revision != league.revision:
            refresh_standings(league)
        _, rebuilt = work_out(league, logbook.results())
        published = list(league.standings.all())
    if len(published) != len(rebuilt):
        return [f"the standings have {len(published)} lines, and the logs give {len(rebuilt)}"]
    return [
        f"line {ours.position}: {key} is {getattr(ours, key)}; the logs give {getattr(true, key)}"
        for ours, true in zip(published, rebuilt, strict=True)
        for key in _COMPARED
        if not _same(getattr(ours, key), getattr(true, key))
    ]


def _same(one: object, other: object) -> bool:
    if isinstance(one, float) and isinstance(other, float):
        return isclose(one, other, abs_tol=1e-3)
    return one == other
