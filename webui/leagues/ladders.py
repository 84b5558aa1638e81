"""Keeping a ladder supplied with matches, until its ratings are tight enough."""

from collections import Counter
from random import Random
from typing import cast

from arena.rating.pairing import Matchmaker
from webui.leagues.models import Entry, League, Match, Participation
from webui.leagues.readiness import Allowances
from webui.leagues.standings import Ratings


def advance_ladder(league: League, ratings: Ratings, chance: Random) -> str:
    """Queue matches, under `changing_leagues`. Returns the state that it is then in."""
    entries = _rated_entries(league, ratings)
    version_of = {entry.bot_id: version for version, entry in entries.items()}
    allowances = Allowances([entry.bot for entry in entries.values()])
    sides = league.seating.sides
    matchmaker = Matchmaker(
        ratings.fit,
        {version: [owner.pk for owner in e.bot.owners.all()] for version, e in entries.items()},
        sides,
        league.games_per_match,
        chance,
    )
    tables, queued = _open_tables(league)
    busy: Counter[int | None] = Counter()
    for table in tables:
        matchmaker.expect(versions := [version_of.get(bot) for bot in table])
        busy.update(versions)

    # A short queue, so that a newcomer does not wait behind tables chosen before it came.
    for _ in range(max(2, len(entries) // sides) - queued):
        free = {
            version
            for version, entry in entries.items()
            if busy[version] < entry.bot.max_matches and not allowances.obstacle(entry)
        }
        unsettled = {v for v in free if not _is_settled(league, ratings, v, busy[v])}
        chosen = cast("list[int] | None", matchmaker.next_table(free, unsettled))
        if chosen is None:
            break
        Match.objects.queue(league, [entries[version].bot_id for version in chosen])
        matchmaker.expect(chosen)
        busy.update(chosen)
        for version in chosen:
            allowances.spend_match(entries[version].bot)
    return League.State.RUNNING if busy else League.State.IDLE


def _rated_entries(league: League, ratings: Ratings) -> dict[int, Entry]:
    """By version. One that is newer than the fit waits for the next."""
    active = league.entries.filter(state=Entry.State.ACTIVE).select_related("bot__version")
    entries = {entry.version.pk: entry for entry in active.prefetch_related("bot__owners")}
    return {version: entry for version, entry in entries.items() if version in ratings.fit.index}


def _open_tables(league: League) -> tuple[list[list[int]], int]:
    """The bots in each match that is queued or running, and how many of those are queued."""
    states = [Match.State.QUEUED, Match.State.RUNNING]
    seats = Participation.objects.filter(
        match__league=league, match__state__in=states, match__rated=True
    )
    tables: dict[tuple[int, str], list[int]] = {}
    for match_id, state, bot_id in seats.values_list("match", "match__state", "bot"):
        tables.setdefault((match_id, state), []).append(bot_id)
    return list(tables.values()), sum(state == Match.State.QUEUED for _, state in tables)


def _is_settled(league: League, ratings: Ratings, version: int, pending: int) -> bool:
    """A bot that wins or loses every game never gets a tight interval, hence the cap."""
    record = ratings.records[version]
    if record.matches + pending >= league.matches_per_version:
        return True
    _, low, high = ratings.intervals[version]
    return record.matches >= Ratings.FEW_MATCHES and (high - low) / 2 <= league.precision
