"""Each member's mark."""

from collections import defaultdict
from dataclasses import dataclass

from webui.leagues.models import Bot, Entry, League, Member, Standing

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


def grades_of(league: League) -> list[Grade]:
    """From the stored standings, so a grade is always a line of the table."""
    rows = {row.bot_id: row for row in league.standings.select_related("bot")}
    entries = league.entries.select_related("bot").prefetch_related("bot__owners", "kept_by")
    by_author, by_member = defaultdict(list), defaultdict(list)
    for entry in entries:
        for author in entry.author_ids:
            by_author[author].append(entry)
        for member in entry.kept_by.all():
            by_member[member.pk].append(entry)

    def best_first(entry: Entry) -> tuple[int, bool, int]:
        row = rows.get(entry.bot_id)
        return row.position if row else len(rows) + 1, not entry.is_active, -entry.pk

    grades = []
    for member in league.roster:
        own = by_member[member.pk] + (by_author[member.user_id] if member.user_id else [])
        if best := min(own, key=best_first, default=None):
            row = rows.get(best.bot_id)
            status = status_of(league, row) if row else _status_without_a_line(league, best)
            grades.append(Grade(member, status, best.bot, row, _mark(league, status, row)))
        else:
            status = "no bot" if member.user_id else "never joined"
            grades.append(Grade(member, status, mark=0 if league.ended_at else None))
    return grades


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
