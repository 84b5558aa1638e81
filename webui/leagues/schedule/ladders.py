"""Keeping a ladder supplied with matches, until its ratings are tight enough."""

from collections import Counter
from itertools import groupby
from random import Random
from typing import cast

import numpy as np
from django.db.models.functions import Now

from arena.rating.pairing import Matchmaker
from webui.leagues import remarks
from webui.leagues.bots.readiness import Readiness
from webui.leagues.health import match_slots
from webui.leagues.models import Entry, League, Match, Participation, Version
from webui.leagues.schedule.phases import Event
from webui.leagues.standings.ladder_fit import PairingFit
from webui.leagues.uploads.runners import cores

TABLES_AT_ONCE = 16
"""No result is stored while tables are chosen, so a large ladder fills its queue in turns."""


def advance_ladder(league: League, fit: PairingFit, chance: Random) -> Event | None:
    """Queue matches, under `changing_leagues`, and say what the league has come to."""
    pending = _unrated_tables(league, fit)
    fit = fit.shortlisted(league, Counter(bot for _, table in pending for bot in table), chance)
    entries = _rated_entries(league, fit)
    if any(entry.bot.uploaded for entry in entries.values()) and not cores():
        entries = {version: entry for version, entry in entries.items() if not entry.bot.uploaded}
        _cancel_matches_of_uploads(league)
    version_of = {entry.bot_id: version for version, entry in entries.items()}
    readiness = Readiness([entry.bot for entry in entries.values()])
    sides = league.seating.sides
    matchmaker = Matchmaker(
        fit,
        {version: [owner.pk for owner in e.bot.owners.all()] for version, e in entries.items()},
        sides,
        league.games_per_match,
        chance,
    )
    unrated: Counter[int | None] = Counter()
    busy: Counter[int | None] = Counter()
    queued = 0
    for state, table in pending:
        matchmaker.expect(versions := [version_of.get(bot) for bot in table])
        unrated.update(versions)
        busy.update(versions if state != Match.State.DONE else ())
        queued += state == Match.State.QUEUED

    ready = {version for version, entry in entries.items() if not readiness.obstacle(entry)}
    tables: list[list[int]] = []
    # A short queue, so that a newcomer does not wait behind tables chosen before it came.
    longest = max(2, len(entries) // sides, 0 if fit.ready_bots is None else 2 * match_slots())
    for _ in range(min(longest - queued, TABLES_AT_ONCE)):
        free = {version for version in ready if busy[version] < entries[version].bot.max_matches}
        counts = np.array([unrated[version] for version in fit.versions.tolist()])
        unsettled = free.intersection(fit.versions[fit.unsettled(league, counts)].tolist())
        chosen = cast("list[int] | None", matchmaker.next_table(free, unsettled))
        if chosen is None:
            break
        tables.append([entries[version].bot_id for version in chosen])
        matchmaker.expect(chosen)
        unrated.update(chosen)
        busy.update(chosen)
        for version in chosen:
            readiness.spend_match(entries[version].bot)
        ready -= {v for v in chosen if readiness.out_of_matches(entries[v].bot)}
    Match.objects.queue_all(league, tables)
    if unrated:
        return Event.PLAY
    # A fit that is behind may not know of a newcomer.
    return Event.REST if league.is_rated else None


def _cancel_matches_of_uploads(league: League) -> None:
    """No runner works. A match that waited for one would keep its other bots from playing."""
    queued = league.matches.filter(state=Match.State.QUEUED, rated=True, replaces=None)
    stuck = queued.filter(participations__bot__uploaded=True).values("pk")
    Match.objects.filter(pk__in=stuck, state=Match.State.QUEUED).update(
        state=Match.State.CANCELLED, remark=remarks.NO_RUNNER(), finished_at=Now()
    )


def _rated_entries(league: League, fit: PairingFit) -> dict[int, Entry]:
    """By version. One that is newer than the fit waits for the next."""
    active = league.entries.filter(state=Entry.State.ACTIVE).select_related("bot__version")
    if fit.ready_bots is not None:
        shortlisted = Version.objects.filter(pk__in=fit.versions.tolist())
        active = active.filter(bot__in=shortlisted.values("bot"))
    entries = {entry.version.pk: entry for entry in active.prefetch_related("bot__owners")}
    return {version: entry for version, entry in entries.items() if version in fit.index}


def _unrated_tables(league: League, fit: PairingFit) -> list[tuple[str, list[int]]]:
    """The state and the bots of each match that is to come, or has ended since the fit."""
    rated = league.matches.filter(rated=True, void=False)
    to_come = rated.filter(state__in=[Match.State.QUEUED, Match.State.RUNNING])
    done = rated.filter(state=Match.State.DONE)
    newer, slower = (
        done.filter(pk__gt=fit.newest_match),
        done.filter(pk__in=fit.unfinished.tolist()),
    )
    ids = to_come.values("pk").union(newer.values("pk"), slower.values("pk"))
    seats = Participation.objects.filter(match__in=ids).values_list("match", "match__state", "bot")
    return [
        (state, [bot for *_, bot in its_seats])
        for (_, state), its_seats in groupby(seats, key=lambda seat: seat[:2])
    ]
