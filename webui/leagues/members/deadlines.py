"""When each person's work is due."""

from collections.abc import Iterable
from datetime import datetime
from functools import cached_property

from django.utils import timezone

from webui.accounts.models import User
from webui.leagues.members.access import visible_leagues
from webui.leagues.members.groups import Groups
from webui.leagues.models import Entry, League, Member


class Deadlines:
    """Of one assignment. None stands for a start that has no date, and has not come."""

    def __init__(self, league: League) -> None:
        self._league = league
        self.extensions: dict[int, datetime] = dict(
            league.extensions.values_list("member", "until")
        )

    @cached_property
    def groups(self) -> Groups:
        return Groups(self._league)

    def of(self, members: Iterable[Member]) -> datetime | None:
        later = [self.extensions[m.pk] for m in members if m.pk in self.extensions]
        return self._league.deadline and max([self._league.deadline, *later])

    def of_entry(self, entry: Entry) -> datetime | None:
        return self.of(self.groups.behind(entry) if self.extensions else [])


def extended_for(user: User) -> list[int]:
    """The assignments in which their own extension, or their group's, is still running."""
    found = []
    for league in visible_leagues(user).filter(extensions__until__gt=timezone.now()).distinct():
        deadlines = Deadlines(league)
        own = deadlines.of(deadlines.groups.of_account(user.pk))
        if own != league.deadline and not has_passed(own):
            found.append(league.pk)
    return found


def is_in_time(moment: datetime, deadline: datetime | None) -> bool:
    return deadline is None or moment < deadline


def has_passed(deadline: datetime | None) -> bool:
    return not is_in_time(timezone.now(), deadline)
