"""The result of a match, and reading it afresh from its log."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from arena.match.tally import tally
from arena.rating.blocks import Block, block_of
from arena.rating.formats.tournament import Meeting
from arena.wire.logfile.log import LogError, decode_header
from webui.leagues.models import MatchLog, Version

LOGS_AT_ONCE = 50


class Result(NamedTuple):
    """Each sequence has an item for each entrant."""

    match_id: int
    round: int
    games: int
    """0 for a walkover."""
    bots: Sequence[int]
    versions: Sequence[int | None]
    """None for a bot that was absent, or had nobody to play."""
    points: Sequence[Sequence[float]]
    absent: Sequence[bool]

    def block(self) -> Block:
        return block_of(self.versions, self.points, self.games) if self.games else ()

    def meeting(self) -> Meeting:
        absent = frozenset(bot for bot, away in zip(self.bots, self.absent, strict=True) if away)
        scores = tuple(map(self._score, self.points, self.absent))
        return Meeting(self.round, tuple(self.bots), scores, absent)

    def _score(self, points: Sequence[float], absent: bool) -> float:
        if absent or not self.games:
            return float(not absent)
        return sum(points) / (self.games * (len(self.bots) - 1))


def from_logs(results: Sequence[Result]) -> list[Result]:
    """Nothing is taken on trust from the rows but the rounds, the voids and the walkovers."""
    bot_of = cache(lambda version: Version.objects.get(pk=version).bot_id)
    played = [result for result in results if result.games]
    rebuilt = {}
    for start in range(0, len(played), LOGS_AT_ONCE):
        batch = played[start : start + LOGS_AT_ONCE]
        logs = MatchLog.objects.in_bulk([result.match_id for result in batch])
        for result in batch:
            try:
                header = decode_header(bytes(logs[result.match_id].data))
            except (KeyError, LogError):
                raise LogError(f"match {result.match_id}: its log is missing or damaged") from None
            tallies, versions = tally(header), [each.version_id for each in header.entrants]
            rebuilt[result.match_id] = result._replace(
                games=len(header.results),
                bots=tuple(map(bot_of, versions)),
                versions=tuple(
                    None if own.absent else version
                    for version, own in zip(versions, tallies, strict=True)
                ),
                points=tuple(own.points for own in tallies),
                absent=tuple(own.absent for own in tallies),
            )
    return [rebuilt.get(result.match_id, result) for result in results]
