"""An assignment, as one of those who hand in to it stands."""

from dataclasses import dataclass

from webui.accounts.models import User
from webui.leagues.members.access import sees_own_mark
from webui.leagues.members.deadlines import Deadlines
from webui.leagues.models import Bot, Entry, League, Member, Standing
from webui.leagues.standings.grades import Grade, entry_of, grade_of, stale_rows
from webui.leagues.standings.work import Work, work_of


@dataclass(frozen=True)
class OwnWork:
    work: Work
    bot: Bot | None
    partners: list[Member]
    grade: Grade | None
    """None before the start, while marks are held back, and for staff who have entered nothing."""


def own_work(league: League, user: User) -> OwnWork:
    deadlines = Deadlines(league)
    member = league.roster.filter(user=user).first()
    if member:
        entry = entry_of(league, deadlines.groups, member)
    else:
        entry = league.entries.filter(bot__owners=user).exclude(state=Entry.State.RETIRED).first()
    group = deadlines.groups.of(member) if member else []
    work = work_of(league, entry, deadlines.of_entry(entry) if entry else deadlines.of(group))
    grade = None
    if league.started_at and (member or entry) and sees_own_mark(user, league):
        row = Standing.objects.filter(league=league, bot=entry.bot).first() if entry else None
        grade = grade_of(league, member or Member(user=user), entry, row, work, stale_rows(league))
    partners = [each for each in group if each != member]
    return OwnWork(work, entry.bot if entry else None, partners, grade)
