"""The results that count in a league: from the matches' rows, or afresh from their logs."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from operator import itemgetter

from django.db.models import TextField
from django.db.models.functions import Cast

from arena.match.tally import tally
from arena.rating.blocks import Block, block_of
from arena.rating.formats.tournament import Meeting
from arena.wire.log import decode_header
from webui.leagues.models import League, Match, MatchLog, Participation, Version


@dataclass(frozen=True, slots=True)
class Result:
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


def stored_results(league: League) -> list[Result]:
    # The same few scores recur, so each is parsed and kept only once.
    as_text, parse = Cast("points", TextField()), cache(json.loads)
    rows = Participation.objects.filter(match__in=league.matches.counting()).values_list(
        "match", "match__round", "match__games", "bot", "version", as_text, "absent"
    )
    results = []
    for (match_id, round_number, games), seats in groupby(rows.iterator(), itemgetter(0, 1, 2)):
        *_, bots, versions, scores, absent = zip(*seats, strict=True)
        points = tuple(map(parse, scores))
        results.append(Result(match_id, round_number, games, bots, versions, points, absent))
    return results


def logged_results(league: League) -> list[Result]:
    """Nothing is taken on trust from the rows but the rounds, the voids and the walkovers."""
    owners = dict(Version.objects.filter(bot__entries__league=league).values_list("pk", "bot"))
    results = [result for result in stored_results(league) if not result.games]
    logs = MatchLog.objects.filter(
        match__in=league.matches.counting().filter(state=Match.State.DONE)
    )
    for match_id, round_number, data in logs.values_list("match", "match__round", "data").iterator(
        50
    ):
        header = decode_header(bytes(data))
        tallies, versions = tally(header), [entrant.version_id for entrant in header.entrants]
        results.append(
            Result(
                match_id=match_id,
                round=round_number,
                games=len(header.results),
                bots=tuple(owners[version] for version in versions),
                versions=tuple(
                    None if own.absent else version
                    for version, own in zip(versions, tallies, strict=True)
                ),
                points=tuple(own.points for own in tallies),
                absent=tuple(own.absent for own in tallies),
            )
        )
    return sorted(results, key=lambda result: result.match_id)
