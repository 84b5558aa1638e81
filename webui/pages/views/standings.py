"""A league's own page and its projector, and the parts of them that a browser keeps asking for."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache

from webui.accounts.models import User
from webui.leagues.members.access import (
    Sight,
    common_sight,
    has_common_sight,
    manages,
    own_sight,
    visible_league,
)
from webui.leagues.models import League
from webui.pages import polls
from webui.pages.brackets import bracket_of, is_decided, rounds_in_view
from webui.pages.drawings import Drawing, shared_drawing
from webui.pages.leaderboard import PAGE_SIZE, leaderboard, search_in
from webui.pages.views.leagues import worth_listing
from webui.typed_numbers import number_in

RECENT_MATCHES = 6
POLL_SHARED, POLL_OWN = 2, 10
"""Seconds. What is drawn for one visitor alone is asked for less often."""


def league_page(request: HttpRequest, slug: str) -> HttpResponse:
    league = visible_league(request.user, slug)
    context = {"live": _live(request, league).html, **_own(request, league)}
    return render(request, "pages/league.html", context)


def live_part(request: HttpRequest, slug: str) -> HttpResponse:
    league = visible_league(request.user, slug)
    return polls.answer(request, league, _live(request, league))


@never_cache
def own_part(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "parts/own.html", _own(request, visible_league(request.user, slug)))


def projector(request: HttpRequest, slug: str) -> HttpResponse:
    league = visible_league(request.user, slug)
    wall = shared_drawing(league, "wall", partial(_draw_wall, league))
    return render(request, "pages/projector.html", {"league": league, "live": wall.html})


def projector_part(request: HttpRequest, slug: str) -> HttpResponse:
    league = visible_league(request.user, slug)
    wall = shared_drawing(league, "wall", partial(_draw_wall, league))
    return polls.answer(request, league, wall)


def _live(request: HttpRequest, league: League) -> Drawing:
    number, search = number_in(request.GET, "page") or 1, search_in(request)
    if search or not has_common_sight(request.user, league):
        sight, is_staff = own_sight(request.user, league), manages(request.user, league)
        poll = POLL_SHARED if is_staff else POLL_OWN
        return Drawing.of(_draw(league, sight, number, search, poll=poll, is_staff=is_staff))

    def draw() -> SafeString:
        return _draw(league, common_sight(league), number, "", poll=POLL_SHARED)

    return shared_drawing(league, f"page-{number}", draw)


def _draw(league: League, sight: Sight, number: int, search: str, **more: object) -> SafeString:
    bracket, matches = bracket_of(league), worth_listing(league, sight.matches)
    context = leaderboard(league, sight.standings, number, search) | {
        "bracket": bracket,
        "bracket_is_decided": is_decided(bracket),
        "matches": matches.order_by("-pk")[:RECENT_MATCHES],
    }
    return render_to_string("parts/live.html", context | more)


def _draw_wall(league: League) -> SafeString:
    """An organiser's screen may be on the wall, so it shows what anybody may see."""
    bracket = bracket_of(league)
    context = leaderboard(league, common_sight(league).standings)
    context |= {"bracket": rounds_in_view(bracket), "bracket_is_decided": is_decided(bracket)}
    return render_to_string("parts/wall.html", context)


def _own(request: HttpRequest, league: League) -> dict[str, object]:
    """The visitor's own rows, if the table has several pages, and what staff can start."""
    user, pinned = request.user, []
    is_long = not league.hide_marks and league.standings.filter(position=PAGE_SIZE + 1).exists()
    if has_bots := isinstance(user, User) and is_long and user.bots.filter(entries__league=league):
        rows = own_sight(user, league).standings.filter(bot__in=has_bots).select_related("bot")
        pinned = [(row, (row.position - 1) // PAGE_SIZE + 1) for row in rows]
    is_staff = manages(user, league)
    poll = POLL_SHARED if is_staff else POLL_OWN if has_bots else None
    return {"league": league, "pinned": pinned, "is_staff": is_staff, "own_poll": poll}
