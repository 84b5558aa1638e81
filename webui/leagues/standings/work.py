"""Where a person's or a group's work for an assignment stands."""

from dataclasses import dataclass
from datetime import datetime

from webui.leagues.bots.hand_ins import that_count, to_be_marked, works
from webui.leagues.bots.readiness import other_table
from webui.leagues.members.deadlines import has_passed
from webui.leagues.models import Entry, HandIn, League, Upload


@dataclass(frozen=True)
class Work:
    league: League
    deadline: datetime | None
    hand_in: HandIn | None = None
    """The one that is marked, or would be if the deadline were now."""
    latest: HandIn | None = None
    """The same, unless a later one does not work."""
    is_frozen: bool = False

    @property
    def is_open(self) -> bool:
        return not has_passed(self.deadline)

    @property
    def is_extended(self) -> bool:
        return self.deadline != self.league.deadline

    @property
    def may_change(self) -> bool:
        return self.is_open or (self.latest is not None and not self.is_frozen)

    @property
    def runs(self) -> bool:
        return self.hand_in is not None and works(self.hand_in.upload, self.league)

    @property
    def problem(self) -> str | None:
        """Why the latest does not work."""
        if self.latest is None or (upload := self.latest.upload).is_pending:
            return None
        is_ready = upload.state == Upload.State.READY
        return other_table(self.league, upload) if is_ready else upload.reason


def work_of(league: League, entry: Entry | None, deadline: datetime | None) -> Work:
    hand_ins = list(entry.hand_ins.all()) if entry else []
    if entry is None or not (counting := that_count(hand_ins, deadline)):
        return Work(league, deadline)
    is_frozen = all(each.settled for each in hand_ins)
    frozen = [each for each in counting if is_frozen and each.upload_id == entry.frozen_id]
    return Work(league, deadline, to_be_marked(league, frozen or counting), counting[-1], is_frozen)
