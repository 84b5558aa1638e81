"""What counts in a league: its results, the matches that are missing, and who is ranked.

The table, the bracket, the draw, the marks, the audit and every preview take it from here.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.utils import timezone

from arena.rating.formats import FORMATS, gauntlet, knockout
from arena.rating.formats.tournament import Meeting, Placing, Table, Tournament, total
from webui.leagues.members.access import barred_bots
from webui.leagues.models import Entry, League, Match, Participation, Standing
from webui.leagues.standings.marking import Against, against
from webui.leagues.standings.result_columns import Results, stored_results

AWAY_AFTER = timedelta(days=7)

Status = Standing.Status
_OUT = (Status.RETIRED, Status.DISQUALIFIED, Status.OFF_THE_ROSTER)


class Unplayed(NamedTuple):
    """A match of a tournament that has no result that counts."""

    match_id: int
    meeting: Meeting
    is_coming: bool


@dataclass(frozen=True)
class Counted:
    """Read at one time, so that working things out from it needs no lock."""

    league: League
    entries: dict[int, Entry]
    """By bot, as are the other mappings."""
    eligibility: dict[int, str]
    """Each bot's status as far as it does not depend on results."""
    results: Results
    unplayed: Sequence[Unplayed]
    on_fresh_deals: Collection[int] = ()
    """The bots that came too late for a gauntlet's shared deals."""
    squares: Mapping[int, Sequence[float]] = field(default_factory=dict)
    """In a gauntlet, the entrant's `Participation.squares` by match."""

    @cached_property
    def tournament(self) -> Tournament:
        meetings = [meeting for _, meeting in self._decided]
        missing = [each.meeting for each in self._missing]
        return replace(self._field, meetings=[*meetings, *missing])

    @cached_property
    def placings(self) -> dict[int, Placing]:
        """The best first. Empty for a ladder, which has ratings instead."""
        if self.league.is_ladder or not self.league.started_at:
            return {}
        ranking = FORMATS[self.league.format].ranking(self.tournament)
        if any(each.worth for scores in self.against.values() for each in scores):
            marks = {bot: total([each.earned for each in own]) for bot, own in self.against.items()}
            ranking = [placing._replace(points=marks[placing.bot]) for placing in ranking]
            ranking.sort(key=lambda placing: -placing.points)
        return {each.bot: each for each in ranking}

    @cached_property
    def against(self) -> dict[int, list[Against]]:
        """For each of a gauntlet's entrants, how it has done against each reference."""
        if not self.league.is_gauntlet:
            return {}
        decided, own = {match_id for match_id, _ in self._decided}, defaultdict(list)
        for result in self.results:
            if result.match_id in decided and self._matters(tuple(result.bots)):
                own[result.bots[0]].append(result)
        panels = gauntlet.marked_panels(self._field)
        scheduled = Counter(bot for panel in panels for bot in set(panel))
        references = [entry for entry in self.entries.values() if entry.bot_id in scheduled]
        return {
            bot: [
                against(self.league, each, scheduled[each.bot_id], own[bot], self.squares)
                for each in references
            ]
            for bot in self._field.seeds
            if bot not in self._field.references
        }

    def status(self, bot: int) -> str:
        """A bot that came to no match has no rank, unless it is still waiting with a bye."""
        status = self.eligibility[bot]
        if status != Status.RANKED or bot not in self.placings or bot in self._came:
            return status
        if bot in self._missed:
            return Status.NEVER_PLAYED
        return status if self.placings[bot].points else Status.WAITING

    @property
    def winner(self) -> int | None:
        """The bot that a tournament ranks first."""
        return next((bot for bot in self.placings if self.status(bot) == Status.RANKED), None)

    @cached_property
    def owed_matches(self) -> list[int]:
        """For each fixture that has no result and none on its way, the latest try at it."""
        return sorted(each.match_id for each in self._lacking if not each.is_coming)

    @cached_property
    def owed(self) -> Counter[int]:
        return self._lacks(is_coming=False)

    @cached_property
    def to_play(self) -> Counter[int]:
        return self._lacks(is_coming=True)

    def _lacks(self, *, is_coming: bool) -> Counter[int]:
        tables = [each.meeting.table for each in self._lacking if each.is_coming == is_coming]
        counts = Counter(bot for table in tables for bot in set(table))
        if self.league.format == League.Format.GAUNTLET and is_coming != _is_cut_off(self.league):
            tables = [each.table for each in self.tournament.meetings]
            drawn = Counter(table[0] for table in tables if self._matters(table))
            in_all = gauntlet.matches_each(self._field)
            counts.update({bot: in_all - drawn[bot] for bot in self.placings})
        return counts

    @cached_property
    def _field(self) -> Tournament:
        return field_of(self.league, self.entries.values(), self.eligibility)

    @cached_property
    def _decided(self) -> list[tuple[int, Meeting]]:
        meetings = ((result.match_id, result.meeting()) for result in self.results)
        return [pair for pair in meetings if not self._lacked_a_reference(pair[1])]

    def _lacked_a_reference(self, meeting: Meeting) -> bool:
        """If the entrant stayed away too, it has missed the match like any other."""
        return bool(meeting.absent) and meeting.absent.issubset(self._field.references)

    @cached_property
    def _missing(self) -> list[Unplayed]:
        """One for each fixture without a result. It is owed once any try at it has failed."""
        decided = {_fixture(meeting) for _, meeting in self._decided}
        tries = [*self.unplayed] + [
            Unplayed(result.match_id, Meeting(result.round, tuple(result.bots), owed=True), False)
            for result in self.results
            if any(result.absent) and self._lacked_a_reference(result.meeting())
        ]
        latest: dict[tuple[int, Table], Unplayed] = {}
        for each in sorted(tries, key=lambda each: (each.is_coming, each.match_id)):
            if (fixture := _fixture(each.meeting)) in latest:
                latest[fixture] = each._replace(meeting=replace(each.meeting, owed=True))
            elif fixture not in decided:
                latest[fixture] = each
        if self.league.format != League.Format.KNOCKOUT:
            return list(latest.values())
        return [each for fixture, each in latest.items() if fixture in self.ties]

    @cached_property
    def ties(self) -> set[tuple[int, Table]]:
        """The round and the bots, in order of id, of each tie that a knockout has come to."""
        so_far = replace(self._field, meetings=[meeting for _, meeting in self._decided])
        stages = knockout.bracket(so_far)
        return {_fixture(Meeting(s.number, tie.table)) for s in stages for tie in s.ties}

    @cached_property
    def _lacking(self) -> list[Unplayed]:
        """A replay is still to be played, although its fixture has a result meanwhile."""
        coming = [each for each in self.unplayed if each.is_coming]
        overdue = [each for each in self._missing if not each.is_coming]
        return [each for each in coming + overdue if self._matters(each.meeting.table)]

    def _matters(self, table: Table) -> bool:
        is_gauntlet = self.league.format == League.Format.GAUNTLET
        return not is_gauntlet or gauntlet.is_marked(table, self._field)

    @cached_property
    def _missed(self) -> set[int]:
        return {bot for _, meeting in self._decided for bot in meeting.absent}

    @cached_property
    def _came(self) -> set[int]:
        return {bot for _, each in self._decided for bot in set(each.table) - each.absent}


def what_counts(league: League, results: Results | None = None) -> Counted:
    """`results` are for a caller that has read them already."""
    entries = entries_of(league)
    # First, so that a match that ends meanwhile is in both lists rather than in neither.
    unplayed = [] if league.is_ladder else _unplayed(league)
    results = stored_results(league.matches.counting()) if results is None else results
    by_bot = {entry.bot_id: entry for entry in entries}
    statuses = eligibility(league, entries)
    late = _on_fresh_deals(league)
    return Counted(league, by_bot, statuses, results, unplayed, late, _squares(league))


def _squares(league: League) -> dict[int, Sequence[float]]:
    seats = Participation.objects.filter(match__in=league.matches.counting(), position=0)
    return dict(seats.values_list("match", "squares")) if league.is_gauntlet else {}


def _on_fresh_deals(league: League) -> set[int]:
    if not league.unsealed_at:
        return set()
    late = league.matches.counting().filter(fresh_deals=True)
    return set(
        Participation.objects.filter(match__in=late, position=0).values_list("bot", flat=True)
    )


def entries_of(league: League) -> list[Entry]:
    return list(league.entries.select_related("bot__version", "frozen"))


def eligibility(league: League, entries: Collection[Entry]) -> dict[int, str]:
    """An entry whose mark has stayed with a member is still ranked, though it cannot play."""
    kept = league.entries.filter(kept_by__removed=False).values_list("bot", flat=True)
    barred = set() if league.ended_at else barred_bots(league)
    gone = barred and barred.difference(kept)
    return {entry.bot_id: _eligibility(league, entry, gone) for entry in entries}


def _eligibility(league: League, entry: Entry, off_the_roster: Collection[int]) -> str:
    if not entry.is_active:
        return entry.state
    if entry.reference:
        return Status.REFERENCE
    if league.ended_at:
        return entry.unranked_as or Status.RANKED
    if entry.bot_id in off_the_roster:
        return Status.OFF_THE_ROSTER
    paused_at = entry.bot.paused_at
    until = league.closes if league.closes and league.has_closed else timezone.now()
    if league.is_ladder and paused_at and until - paused_at > AWAY_AFTER:
        return Status.AWAY
    return Status.RANKED


def field_of(league: League, entries: Collection[Entry], statuses: dict[int, str]) -> Tournament:
    """The tournament with none of its matches."""
    seeded = [entry for entry in entries if entry.seed is not None]
    return Tournament(
        seeds=[entry.bot_id for entry in seeded],
        sides=league.seating.sides,
        rounds=league.rounds,
        references={entry.bot_id for entry in seeded if entry.reference},
        withdrawn={entry.bot_id for entry in seeded if statuses[entry.bot_id] in _OUT},
        byes=[entry.bot_id for entry in seeded for _ in entry.byes],
    )


def _unplayed(league: League) -> list[Unplayed]:
    matches = league.matches.filter(rated=True).exclude(state__in=Match.DECIDED, void=False)
    seats = Participation.objects.filter(match__in=matches).values_list(
        "match", "match__round", "match__state", "match__replaces", "bot"
    )
    unplayed = []
    for (match_id, number, state, replaces), rows in groupby(seats, itemgetter(0, 1, 2, 3)):
        is_coming = state in Match.UNFINISHED and bool(replaces or not _is_cut_off(league))
        meeting = Meeting(number, tuple(row[-1] for row in rows), owed=not is_coming)
        unplayed.append(Unplayed(match_id, meeting, is_coming))
    return unplayed


def _is_cut_off(league: League) -> bool:
    """Whether nothing more will be played, unless a ruling orders it."""
    return league.ended_at is not None and league.has_closed


def _fixture(meeting: Meeting) -> tuple[int, Table]:
    return meeting.round, tuple(sorted(meeting.table))
