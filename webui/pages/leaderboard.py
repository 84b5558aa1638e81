"""One page of a league's standings, for a template."""

import re

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest

from arena.text import clean_line
from webui.accounts.models import User
from webui.leagues.members.access import common_sight
from webui.leagues.models import Entry, League, Standing
from webui.leagues.standings.grades import out_of
from webui.pages.charts import interval_bars

PAGE_SIZE = 50
UNRATED_SHOWN = 50


def search_in(request: HttpRequest) -> str:
    return clean_line(request.GET.get("q", ""), 200)


def matching(league: League, search: str) -> Q:
    """Rows whose bot, or one of its authors' pseudonyms, has that in its name."""
    if not search:
        return Q()
    # SQLite's `icontains` knows the cases of ASCII alone.
    pattern = re.escape(search)
    authors = league.roster.filter(pseudonym__iregex=pattern).values("user__bots")
    return Q(bot__name__iregex=pattern) | Q(bot__in=authors)


def leaderboard(
    league: League, shown: QuerySet[Standing], number: int = 1, search: str = ""
) -> dict[str, object]:
    found = shown.filter(matching(league, search)).order_by("position")
    # Not by their ids, since a refit may replace every row between the two queries.
    page = Paginator(found.values_list("position", flat=True), PAGE_SIZE).get_page(number)
    whole = found.filter(position__in=list(page)).defer("versus", "against")
    rows = list(whole.select_related("bot", "version").prefetch_related("bot__owners"))
    owners = [owner.pk for row in rows for owner in row.bot.owners.all()]
    pseudonyms = dict(league.roster.filter(user__in=owners).values_list("user", "pseudonym"))
    return {
        "league": league,
        "page": page,
        "search": search,
        "out_of": out_of(league) if league.is_gauntlet else None,
        "lines": [
            {
                "row": row,
                "bar": bar,
                "authors": [pseudonyms[o.pk] for o in row.bot.owners.all() if o.pk in pseudonyms],
            }
            for row, bar in zip(rows, interval_bars(rows), strict=True)
        ],
        "any_owed": any(row.owed for row in rows),
        "any_on_fresh_deals": any(row.fresh_deals for row in rows),
        "several_groups": any(row.group > 1 for row in rows),
        "leaders": _leaders(league),
        **({} if page.has_next() else _unrated(league, search)),
    }


def _leaders(league: League) -> list[Standing]:
    """Those of its ladder who would qualify today, if anybody may know."""
    ladder = league.seed_from
    if league.started_at or not ladder or ladder.access == League.Access.PRIVATE:
        return []
    ranked = common_sight(ladder).standings.exclude(rank=None).filter(bot__retired=False)
    rows = ranked.select_related("bot").prefetch_related("bot__owners")[: 4 * PAGE_SIZE]
    leaders, taken = [], set[User]()
    for row in rows:
        if taken.isdisjoint(owners := row.bot.owners.all()):
            leaders.append(row)
            taken.update(owners)
    return leaders[: league.qualifiers]


def _unrated(league: League, search: str) -> dict[str, object]:
    """They follow the last row."""
    rated = league.standings.filter(bot=OuterRef("bot"))
    unrated = league.entries.filter(matching(league, search), ~Exists(rated))
    unrated = unrated.filter(state=Entry.State.ACTIVE)
    if league.started_at and not league.is_ladder:
        unrated = unrated.exclude(seed=None)
    first = list(unrated.select_related("bot")[:UNRATED_SHOWN])
    more = unrated.count() - len(first) if len(first) == UNRATED_SHOWN else 0
    return {"unrated": first, "more_unrated": more}
