"""Each member's mark."""

from collections import defaultdict
from dataclasses import dataclass
from math import inf

from django.db.models import Q

from webui.leagues.bots.hand_ins import WITH_HAND_INS
from webui.leagues.members.deadlines import Deadlines
from webui.leagues.members.groups import Groups
from webui.leagues.models import Bot, Entry, League, Match, Member, Standing
from webui.leagues.standings.marking import Against
from webui.leagues.standings.work import Work, work_of

INCOMPLETE = "incomplete"


@dataclass(frozen=True)
class Grade:
    member: Member
    status: str
    bot: Bot | None = None
    row: Standing | None = None
    """That of the member's best bot."""
    mark: float | None = None
    """What a gradebook should get: 0 for an absentee, and None while it may yet change."""
    work: Work | None = None
    """In an assignment."""

    @property
    def against(self) -> list[Against]:
        return scores_of(self.row)


def scores_of(row: Standing | None) -> list[Against]:
    return [Against(**each) for each in row.against] if row else []


def grades_of(league: League) -> list[Grade]:
    """From the stored standings, so a grade is always a line of the table."""
    rows = {row.bot_id: row for row in league.standings.select_related("bot")}
    entries = league.entries.select_related("bot").prefetch_related("bot__owners", "kept_by")
    deadlines, own = Deadlines(league), defaultdict(list)
    for entry in entries.prefetch_related(WITH_HAND_INS) if league.is_assignment else entries:
        for member in deadlines.groups.behind(entry):
            own[member.pk].append(entry)

    grades, stale = [], stale_rows(league)
    for member in deadlines.groups.members.values():
        best = _best(league, own[member.pk], rows)
        deadline = deadlines.of_entry(best) if best else deadlines.of([member])
        work = work_of(league, best, deadline) if league.is_assignment else None
        row = rows.get(best.bot_id) if best else None
        grades.append(grade_of(league, member, best, row, work, stale))
    return grades


def entry_of(league: League, groups: Groups, member: Member) -> Entry | None:
    """The one that their mark comes from."""
    entries = league.entries.filter(bot__listed_in=None).select_related("bot")
    entries = entries.prefetch_related("bot__owners", "kept_by")
    own = [entry for entry in entries if member in groups.behind(entry)]
    rows = league.standings.filter(bot__in=[entry.bot_id for entry in own])
    return _best(league, own, {row.bot_id: row for row in rows})


def _best(league: League, entries: list[Entry], rows: dict[int, Standing]) -> Entry | None:
    """In an assignment, a later entry has taken the place of an earlier one."""

    def best_first(entry: Entry) -> tuple[float, bool, int]:
        if league.is_assignment:
            return entry.state == Entry.State.RETIRED, entry.bot.retired, -entry.pk
        row = rows.get(entry.bot_id)
        return row.position if row else inf, not entry.is_active, -entry.pk

    return min(entries, key=best_first, default=None)


def stale_rows(league: League) -> set[int]:
    """The bots whose stored line may be about to change, in a league that had ended.

    A ruling or late code takes effect at once, but the standings follow only with the next refit.
    """
    is_behind = league.rated_revision < league.revision and league.state != League.State.FINISHED
    if not (league.ended_at and is_behind):
        return set()
    if league.state == League.State.COUNTING:
        return set(league.entries.values_list("bot", flat=True))
    since = Q(state__in=Match.UNFINISHED) | Q(finished_at__gt=league.ended_at)
    return set(
        league.matches.filter(since, rated=True).values_list("participations__bot", flat=True)
    )


def grade_of(
    league: League,
    member: Member,
    entry: Entry | None,
    row: Standing | None,
    work: Work | None,
    stale: set[int],
) -> Grade:
    bot = entry.bot if entry else None
    is_stale = bot is not None and bot.pk in stale
    status = Standing.Status.WAITING if is_stale else _status(league, member, entry, row, work)
    return Grade(member, status, bot, row, _mark(league, status, row), work)


def _status(
    league: League, member: Member, entry: Entry | None, row: Standing | None, work: Work | None
) -> str:
    is_out = entry is not None and entry.state == Entry.State.DISQUALIFIED
    if work and work.may_change and league.started_at and not is_out:
        return Standing.Status.WAITING
    if entry is None:
        return "no bot" if member.user_id else "never joined"
    return status_of(league, row) if row else _status_without_a_line(league, entry)


def out_of(league: League) -> float:
    """The highest mark."""
    references = league.entries.filter(reference=True, state=Entry.State.ACTIVE)
    return sum(filter(None, references.values_list("worth", flat=True))) or 100


def _mark(league: League, status: str, row: Standing | None) -> float | None:
    """Outside a gauntlet it is the score, out of 100."""
    if status in (Standing.Status.WAITING, INCOMPLETE) or not league.ended_at:
        return None
    if row is None or status != Standing.Status.RANKED:
        return 0
    return round((row.points or 0) if league.is_gauntlet else 100 * row.score, 2)


def status_of(league: League, row: Standing) -> str:
    """The table's word, unless the figures beside it must not yet be taken for a mark."""
    if league.earlier_rules:
        return Standing.Status.NEVER_PLAYED if row.rank and not row.games else row.status
    competing = (Standing.Status.RANKED, Standing.Status.NEVER_PLAYED, Standing.Status.WAITING)
    if league.is_ladder or row.status not in competing:
        return row.status
    if row.to_play or not league.ended_at:
        return Standing.Status.WAITING
    if row.owed:
        return INCOMPLETE
    return Standing.Status.NEVER_PLAYED if row.status == Standing.Status.WAITING else row.status


def _status_without_a_line(league: League, entry: Entry) -> str:
    if entry.state == Entry.State.DISQUALIFIED:
        return Standing.Status.DISQUALIFIED
    may_yet_play = entry.is_active and (league.is_ladder or entry.seed or not league.started_at)
    if may_yet_play and not league.ended_at:
        return Standing.Status.WAITING
    return Standing.Status.NEVER_PLAYED
