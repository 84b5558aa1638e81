"""Games for a spectator who has not chosen one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page

from arena.games import GAMES
from webui.leagues.members.access import matches_to_show, visible_league
from webui.leagues.models import League
from webui.pages.showcase import newest_with_moves, showing
from webui.typed_numbers import number_in


@never_cache
@gzip_page
def showcase(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    matches = matches_to_show(request.user).filter(league__game__in=list(GAMES))
    if slug is None:
        matches = matches.filter(league__in=League.objects.unarchived())
    else:
        matches = matches.filter(league=visible_league(request.user, slug))
    shown = showing(matches, number_in(request.GET, "turn") or 0)
    if shown is None:
        return HttpResponse(status=204)
    return render(request, "parts/showing.html", shown._asdict())


def newest_game(request: HttpRequest, slug: str) -> HttpResponse:
    league = visible_league(request.user, slug)
    newest = newest_with_moves(matches_to_show(request.user).filter(league=league))
    return redirect("game", newest[0].pk, 1) if newest else redirect(league)
