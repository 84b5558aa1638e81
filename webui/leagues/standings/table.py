"""Working out a league's standings from its results."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import pairwise

from django.db.models import Max
from django.utils import timezone

from arena.rating.fit import fit
from arena.rating.formats import FORMATS
from webui.leagues.locks import changing_leagues
from webui.leagues.models import Entry, League, RatingPoint, Standing
from webui.leagues.standings.results import Result, stored_results, tournament_of

AWAY_AFTER = timedelta(days=7)
HISTORY_STEP = 1.1
"""A version gets a new point in its history whenever its games have grown by this factor."""


@dataclass
class Record:
    matches: int = 0
    games: int = 0
    points: Counter[int] = field(default_factory=Counter)
    """Doubled, to count the halves; against each version."""
    meetings: Counter[int] = field(default_factory=Counter)
    """Games against each version."""

    @property
    def score(self) -> float:
        return self.points.total() / 2 / max(self.meetings.total(), 1)


class Ratings:
    """The fit and the records of a league's versions."""

    FEW_MATCHES = 5

    def __init__(self, results: Sequence[Result], current: Sequence[int]) -> None:
        self.fit = fit((result.block() for result in results), sorted(current))
        self.newest_match = max((result.match_id for result in results), default=0)
        self.intervals = {version: self.fit.rating(version) for version in current}
        self.records: dict[int, Record] = defaultdict(Record)
        for result in results:
            present = [(i, v) for i, v in enumerate(result.versions) if v and result.games]
            for position, version in present:
                record = self.records[version]
                record.matches += 1
                record.games += result.games
                for other_position, other in present:
                    if other != version:
                        record.points[other] += round(2 * result.points[position][other_position])
                        record.meetings[other] += result.games


def work_out(league: League, results: Sequence[Result]) -> tuple[Ratings, list[Standing]]:
    """The standings that `results` give, unsaved."""
    entries = list(league.entries.select_related("bot__version", "frozen"))
    if league.is_ladder and league.state == League.State.FINISHED:
        _keep_last_versions(entries, results)
    ratings = Ratings(results, [entry.version.pk for entry in entries])
    bot_of = {entry.version.pk: entry.bot_id for entry in entries}
    rows = {entry.bot_id: _standing(league, entry, ratings, bot_of) for entry in entries}
    if league.is_ladder:
        table = _ladder_order([row for row in rows.values() if row.games], ratings)
    else:
        table = _tournament_order(league, results, rows) if league.started_at else []
    table.sort(key=lambda row: row.status != Standing.Status.RANKED)
    ranks: Counter[int] = Counter()
    for position, row in enumerate(table, start=1):
        row.position = position
        if row.status == Standing.Status.RANKED:
            ranks[row.group] += 1
            row.rank = ranks[row.group]
    for above, below in pairwise(table):
        if below.rank and ratings.fit.group(above.version_id) == ratings.fit.group(
            below.version_id
        ):
            above.chance_above_next = ratings.fit.chance_stronger(
                above.version_id, below.version_id
            )
    return ratings, table


def _keep_last_versions(entries: Sequence[Entry], results: Sequence[Result]) -> None:
    """A closed ladder ranks the versions that played last, whatever the bots become."""
    last = {
        bot: v for result in results for bot, v in zip(result.bots, result.versions, strict=True)
    }
    for entry in entries:
        entry.frozen_id = last.get(entry.bot_id)


def _standing(league: League, entry: Entry, ratings: Ratings, bot_of: dict[int, int]) -> Standing:
    record = ratings.records[entry.version.pk]
    return Standing(
        league=league,
        bot=entry.bot,
        version=entry.version,
        status=_status(league, entry),
        **ratings.intervals[entry.version.pk]._asdict(),
        provisional=record.matches < Ratings.FEW_MATCHES or record.score == 1,
        matches=record.matches,
        games=record.games,
        score=record.score,
        versus={
            str(bot_of[other]): [record.points[other] / 2, games]
            for other, games in record.meetings.items()
            if other in bot_of
        },
    )


def _status(league: League, entry: Entry) -> str:
    if not entry.is_active:
        return entry.state
    if entry.reference:
        return Standing.Status.REFERENCE
    paused_at = entry.bot.paused_at
    until = league.closes if league.closes and league.has_closed else timezone.now()
    if league.is_ladder and paused_at and until - paused_at > AWAY_AFTER:
        return Standing.Status.AWAY
    return Standing.Status.RANKED


def _ladder_order(rows: list[Standing], ratings: Ratings) -> list[Standing]:
    """By the low end of the interval, the largest group first."""
    sizes = Counter(ratings.fit.group(row.version_id) for row in rows)
    numbers = {group: number for number, (group, _) in enumerate(sizes.most_common(), start=1)}
    for row in rows:
        row.group = numbers[ratings.fit.group(row.version_id)]
    return sorted(rows, key=lambda row: (row.group, -row.low))


def _tournament_order(
    league: League, results: Sequence[Result], rows: dict[int, Standing]
) -> list[Standing]:
    tournament = tournament_of(league, results)
    table = []
    for placing in FORMATS[league.format].ranking(tournament):
        row = rows[placing.bot]
        row.points, row.score, row.tie_break = placing.points, placing.score, placing.tie_break
        table.append(row)
    references = [rows[bot] for bot in tournament.seeds if bot in tournament.references]
    return table + sorted(references, key=lambda row: -row.rating)


def refresh_standings(league: League) -> Ratings:
    """Store the standings as of `league.revision`, unless later ones are there already."""
    ratings, table = work_out(league, stored_results(league))
    with changing_leagues():
        not_newer = League.objects.filter(pk=league.pk, rated_revision__lte=league.revision)
        if not_newer.update(rated_revision=league.revision):
            league.standings.all().delete()
            Standing.objects.bulk_create(table)
            _extend_history(league, table)
    return ratings


def _extend_history(league: League, table: Sequence[Standing]) -> None:
    charted = dict(league.history.values_list("version").annotate(Max("games")))
    step = HISTORY_STEP if league.state == League.State.RUNNING else 1
    RatingPoint.objects.bulk_create(
        RatingPoint(
            league=league,
            version=row.version,
            rating=row.rating,
            low=row.low,
            high=row.high,
            games=row.games,
        )
        for row in table
        if row.games > step * charted.get(row.version_id, 0)
    )
