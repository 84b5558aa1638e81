"""Checking a league's standings against its logs. It holds no lock, and stores nothing."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import isclose
from typing import NamedTuple

from arena.match.verify import VerificationError, verify
from arena.text import quoted
from arena.wire.logfile.log import LogError, decode_log
from webui.leagues.models import League, MatchLog, Standing
from webui.leagues.standings.counting import what_counts
from webui.leagues.standings.result_columns import Results
from webui.leagues.standings.results import from_logs
from webui.leagues.standings.table import work_out

_MEASURED = ("games", "versus", "rating", "low", "high")
_RULED = ("rank", "points", "status", "owed")
"""What the rules of counting decide, and release 0.1.0 decided otherwise in places."""


class Findings(NamedTuple):
    discrepancies: list[str]
    """Where the published standings differ from a rebuild from the logs' headers."""
    by_todays_rules: list[str]
    """For a league that earlier rules finished: where today's would differ. These are no faults."""


def faulty_logs(league: League, on_log: Callable[[int], None]) -> Iterator[str]:
    """A pruned log has no moves to judge. Its results are checked by `check_standings`."""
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
    return check_standings(league).discrepancies


def check_standings(league: League) -> Findings:
    """If play has moved on since the last refit, what the next would publish is checked instead."""
    league.refresh_from_db()
    published, counted = list(league.standings.select_related("bot")), what_counts(league)
    method = league.rating_method
    if not (league.is_rated and League.objects.filter(pk=league.pk, revision=league.revision)):
        ratings, published = work_out(counted)
        method = ratings.method
    try:
        logged = Results.of(from_logs(list(counted.results)))
        _, rebuilt = work_out(replace(counted, results=logged), method)
    except LogError as error:
        return Findings([str(error)], [])
    if {row.bot_id for row in published} != {row.bot_id for row in rebuilt}:
        lines = f"the standings have {len(published)} lines, and the logs give {len(rebuilt)}"
        return Findings([f"{lines}: they are not of the same bots"], [])
    measured = _differences(published, rebuilt, _MEASURED, "the logs give")
    if league.earlier_rules:
        return Findings(measured, _differences(published, rebuilt, _RULED, "today's rules give"))
    return Findings(measured + _differences(published, rebuilt, _RULED, "the logs give"), [])


def _differences(
    published: Sequence[Standing], rebuilt: Sequence[Standing], keys: Sequence[str], source: str
) -> list[str]:
    true = {row.bot_id: row for row in rebuilt}
    return [
        f"line {row.position}, {quoted(row.bot.name)}: {key} is {ours}; {source} {theirs}"
        for row in published
        for key in keys
        if not _same(ours := getattr(row, key), theirs := getattr(true[row.bot_id], key))
    ]


def _same(one: object, other: object) -> bool:
    if isinstance(one, float) and isinstance(other, float):
        return isclose(one, other, abs_tol=1e-3)
    return one == other
