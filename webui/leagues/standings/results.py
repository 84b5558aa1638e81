"""The results that count in a league: from the matches' rows, or afresh from their logs."""

import json
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast

from arena.match.tally import tally
from arena.rating.blocks import Block, block_of
from arena.rating.formats.tournament import Meeting, Tournament
from arena.wire.logfile.log import decode_header
from webui.leagues.models import League, Match, MatchLog, Participation, Version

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


def stored_results(league: League) -> list[Result]:
    # The same few scores recur, so each is parsed and kept only once.
    as_text, parse = Cast("points", TextField()), cache(lambda text: tuple(json.loads(text)))
    rows = Participation.objects.filter(match__in=league.matches.counting()).values_list(
        "match", "match__round", "match__games", "bot", "version", as_text, "absent"
    )
    results = []
    for (match_id, round_number, games), seats in groupby(rows.iterator(), itemgetter(0, 1, 2)):
        *_, bots, versions, scores, absent = zip(*seats, strict=True)
        points = tuple(map(parse, scores))
        results.append(Result(match_id, round_number, games, bots, versions, points, absent))
    return results


def tournament_of(league: League, results: Sequence[Result]) -> Tournament:
    decided = {result.match_id: result.meeting() for result in results}
    tables: dict[tuple[int, int], list[int]] = {}
    seats = Participation.objects.filter(match__league=league, match__rated=True)
    for match_id, round_number, bot_id in seats.values_list("match", "match__round", "bot"):
        tables.setdefault((match_id, round_number), []).append(bot_id)
    meetings = [
        decided.get(match_id) or Meeting(round_number, tuple(table))
        for (match_id, round_number), table in tables.items()
    ]
    return with_meetings(league, meetings)


def with_meetings(league: League, meetings: Sequence[Meeting]) -> Tournament:
    entries = list(league.entries.exclude(seed=None))
    return Tournament(
        seeds=[entry.bot_id for entry in entries],
        sides=league.seating.sides,
        meetings=meetings,
        rounds=league.rounds,
        references={entry.bot_id for entry in entries if entry.reference},
        withdrawn={entry.bot_id for entry in entries if not entry.is_active},
    )


class Logbook:
    """Nothing is taken on trust from the rows but the rounds, the voids and the walkovers."""

    def __init__(self, league: League) -> None:
        self._league = league
        self._read: dict[int, Result] = {}
        self._bot_of = cache(lambda version: Version.objects.get(pk=version).bot_id)

    def results(self) -> list[Result]:
        """A header never changes, so a second call opens only the logs that are new."""
        done = self._league.matches.counting().filter(state=Match.State.DONE)
        ids = list(MatchLog.objects.filter(match__in=done).values_list("pk", flat=True))
        unread = [match_id for match_id in ids if match_id not in self._read]
        for start in range(0, len(unread), LOGS_AT_ONCE):
            logs = MatchLog.objects.filter(pk__in=unread[start : start + LOGS_AT_ONCE])
            for match_id, round_number, data in logs.values_list("match", "match__round", "data"):
                self._read[match_id] = self._result(match_id, round_number, bytes(data))
        walkovers = [result for result in stored_results(self._league) if not result.games]
        played = [self._read[match_id] for match_id in ids]
        return sorted(walkovers + played, key=lambda result: result.match_id)

    def _result(self, match_id: int, round_number: int, log: bytes) -> Result:
        header = decode_header(log)
        tallies, versions = tally(header), [entrant.version_id for entrant in header.entrants]
        return Result(
            match_id=match_id,
            round=round_number,
            games=len(header.results),
            bots=tuple(map(self._bot_of, versions)),
            versions=tuple(
                None if own.absent else version
                for version, own in zip(versions, tallies, strict=True)
            ),
            points=tuple(own.points for own in tallies),
            absent=tuple(own.absent for own in tallies),
        )
