"""What a ruling would change: found by making it, and taking it back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.db import transaction

from webui.leagues.locks import changing_leagues
from webui.leagues.models import Bot, League, Match, Standing
from webui.leagues.standings.counting import Counted, what_counts
from webui.leagues.standings.grades import status_of
from webui.leagues.standings.result_columns import Results, stored_results
from webui.leagues.standings.table import work_out

Act = Callable[[str], object]
"""Makes the ruling, given a reason."""


class Line(NamedTuple):
    """What people read of a bot's standing."""

    rank: int | None
    points: float | None
    rating: int | None
    status: str


class Change(NamedTuple):
    bot: Bot
    before: Line | None
    after: Line | None


@dataclass(frozen=True)
class Preview:
    voided: list[int]
    """The matches that would stop counting, or leave the queue."""
    restored: list[int]
    """Those that would count again, or wait for the organiser again."""
    queued: int
    """How many would be played."""
    owed: int
    """How many more a tournament would owe than now."""
    changes: list[Change]
    """To the table as it would stand at once, before any match is played."""


def preview(league: League, act: Act) -> Preview:
    """Raises what the ruling would raise. No results are read, or fitted, under the lock."""
    decided = stored_results(league.matches.filter(rated=True, state__in=Match.DECIDED))
    with changing_leagues():
        before, void, unfinished = _read(league, decided)
        published = list(league.standings.select_related("bot"))
        act("A preview")
        after, void_after, unfinished_after = _read(league, decided)
        transaction.set_rollback(True)
    is_fixed = before.league.state == League.State.FINISHED
    old = lines_of(before.league, published if is_fixed else work_out(before)[1])
    if after.league.state == League.State.FINISHED:
        new = old
    else:
        after.league.earlier_rules = False
        new = lines_of(after.league, work_out(after)[1])
    return Preview(
        voided=sorted(void_after - void),
        restored=sorted(void - void_after),
        queued=len(unfinished_after - unfinished - void),
        owed=len(after.owed_matches) - len(before.owed_matches) if not league.is_ladder else 0,
        changes=[
            Change(bot, old.get(bot), new.get(bot))
            for bot in old | new
            if old.get(bot) != new.get(bot)
        ],
    )


def _read(league: League, decided: Results) -> tuple[Counted, set[int], set[int]]:
    league = League.objects.get(pk=league.pk)
    void = set(league.matches.filter(void=True).values_list("pk", flat=True))
    unfinished = set(league.matches.unfinished().values_list("pk", flat=True))
    return what_counts(league, decided.without(list(void))), void, unfinished


def lines_of(league: League, table: Iterable[Standing]) -> dict[Bot, Line]:
    return {
        row.bot: Line(
            row.rank,
            None if row.points is None else round(row.points, 3),
            round(row.rating) if row.games and league.is_ladder else None,
            status_of(league, row),
        )
        for row in table
    }
