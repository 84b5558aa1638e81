"""Working out a league's standings from its results."""

from collections import Counter
from itertools import pairwise

from webui.leagues.models import Entry, Standing
from webui.leagues.standings.counting import Counted
from webui.leagues.standings.ratings import FEW_MATCHES, Ratings


def work_out(counted: Counted, method: str = "") -> tuple[Ratings, list[Standing]]:
    """The standings, unsaved. By default the size of the field decides the `RatingMethod`."""
    bot_of = {entry.version.pk: bot for bot, entry in counted.entries.items()}
    ratings = Ratings(counted.results, list(bot_of), method)
    rows = {bot: _standing(counted, each, ratings, bot_of) for bot, each in counted.entries.items()}
    if counted.league.is_ladder:
        table = _ladder_order([row for row in rows.values() if row.games], ratings)
    else:
        table = _tournament_order(counted, rows)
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


def _standing(counted: Counted, entry: Entry, ratings: Ratings, bot_of: dict[int, int]) -> Standing:
    record = ratings.records[entry.version.pk]
    return Standing(
        league=counted.league,
        bot=entry.bot,
        version=entry.version,
        status=counted.status(entry.bot_id),
        **ratings.intervals[entry.version.pk]._asdict(),
        provisional=record.matches < FEW_MATCHES or record.score == 1,
        matches=record.matches,
        games=record.games,
        score=record.score,
        versus={str(bot_of[other]): totals for other, totals in record.versus.items()},
    )


def _ladder_order(rows: list[Standing], ratings: Ratings) -> list[Standing]:
    """By the low end of the interval, the largest group first."""
    sizes = Counter(ratings.fit.group(row.version_id) for row in rows)
    numbers = {group: number for number, (group, _) in enumerate(sizes.most_common(), start=1)}
    for row in rows:
        row.group = numbers[ratings.fit.group(row.version_id)]
    return sorted(rows, key=lambda row: (row.group, -row.low))


def _tournament_order(counted: Counted, rows: dict[int, Standing]) -> list[Standing]:
    table = []
    for bot, placing in counted.placings.items():
        row = rows[bot]
        row.points, row.score, row.tie_break = placing.points, placing.score, placing.tie_break
        row.to_play, row.owed = counted.to_play[bot], counted.owed[bot]
        row.fresh_deals = bot in counted.on_fresh_deals
        row.against = [each._asdict() for each in counted.against.get(bot, ())]
        row.byes = counted.entries[bot].byes
        table.append(row)
    references = [rows[bot] for bot in counted.entries if bot in counted.tournament.references]
    return table + sorted(references, key=lambda row: -row.rating)
