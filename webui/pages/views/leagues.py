"""A league's matches, its head-to-head grid and its record, and joining its roster."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from webui.accounts.invitations import invitation_page, spent_link
from webui.accounts.models import User
from webui.leagues.members import roster
from webui.leagues.members.access import (
    readable_record,
    visible_league,
    visible_matches,
    visible_standings,
)
from webui.leagues.models import League, Match, Standing
from webui.leagues.models.match import MatchQuerySet
from webui.paging import page_of
from webui.typed_numbers import as_number, number_in

PAGE_SIZE = 50
GRID_SIZE = 30


def worth_listing(league: League, matches: MatchQuerySet) -> MatchQuerySet:
    """A ladder's queue and its cancelled matches are of no interest; a tournament's draw is."""
    dull = [Match.State.QUEUED, Match.State.CANCELLED] if league.is_ladder else []
    return matches.exclude(state__in=dull).with_bots()


def match_list(request: HttpRequest, slug: str) -> HttpResponse:
    league = visible_league(request.user, slug)
    matches = worth_listing(league, visible_matches(request.user).filter(league=league))
    bots = league.entries.filter(
        bot__pk__in=filter(None, map(as_number, request.GET.getlist("bot")))
    )
    among = [entry.bot for entry in bots.select_related("bot")[: league.seating.sides]]
    for bot in among:
        matches = matches.filter(participations__bot=bot)
    page = page_of(request, matches, "-id", number_in(request.GET, "after"), PAGE_SIZE)
    entries = (bots if among else league.entries).exclude(byes=[]).select_related("bot")
    byes = sorted((number, entry.bot.name) for entry in entries for number in entry.byes)
    context = {"league": league, "page": page, "among": among, "byes": byes}
    return render(request, "pages/matches.html", context)


def head_to_head(request: HttpRequest, slug: str) -> HttpResponse:
    league = visible_league(request.user, slug)
    rows = list(
        visible_standings(request.user).filter(league=league).select_related("bot")[:GRID_SIZE]
    )
    grid = [(row, [_cell(row, other) for other in rows]) for row in rows]
    return render(request, "pages/head_to_head.html", {"league": league, "grid": grid})


def _cell(row: Standing, other: Standing) -> dict[str, object] | None:
    points, games = row.versus.get(str(other.bot_id), (0, 0))
    if not games:
        return None
    share = points / games
    return {"other": other.bot, "share": share, "games": games, "shade": min(int(5 * share), 4)}


def record(request: HttpRequest, slug: str) -> HttpResponse:
    league = visible_league(request.user, slug)
    rulings = readable_record(request.user, league).select_related("made_by")
    page = page_of(request, rulings, "-id", number_in(request.GET, "after"), PAGE_SIZE)
    return render(request, "pages/record.html", {"league": league, "page": page})


def join(request: HttpRequest, token: str) -> HttpResponse:
    member = roster.invited_member(token)
    if member is None:
        return spent_link(request)

    def accept(user: User) -> str:
        roster.join(user, token)
        messages.success(
            request,
            _("Welcome. In this league you appear as %(pseudonym)s.")
            % {"pseudonym": member.pseudonym},
        )
        return member.league.get_absolute_url()

    return invitation_page(
        request,
        _("Join %(league)s as %(name)s") % {"league": member.league.name, "name": member.name},
        accept,
    )
