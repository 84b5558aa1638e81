from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from arena.games import GAMES
from webui.accounts.models import User
from webui.addresses import site_url
from webui.guide.books import rulebook_of
from webui.guide.plugins import plugin_page
from webui.guide.wheel import wheels
from webui.leagues.members.access import leagues_taking_entries, visible_leagues
from webui.leagues.models import League
from webui.leagues.uploads.runners import uploads_are_on
from webui.replay.words import common_words


def games(request: HttpRequest) -> HttpResponse:
    books = [(game, rulebook_of(game)) for game in GAMES.values()]
    return render(request, "guide/games.html", {"books": books, "words": common_words()})


def rules(request: HttpRequest, game_id: str) -> HttpResponse:
    if game_id not in GAMES:
        raise Http404
    context = {
        "game": GAMES[game_id],
        "book": rulebook_of(GAMES[game_id]),
        "leagues": visible_leagues(request.user).unarchived().filter(game=game_id),
        "words": common_words(),
    }
    if game_id in GAMES.plugins:
        return render(request, "guide/plugin.html", context | plugin_page(GAMES[game_id]))
    return render(request, "guide/rules.html", context)


def write_a_bot(request: HttpRequest) -> HttpResponse:
    """Its commands name the first ladder that the visitor could enter."""
    if isinstance(request.user, User):
        leagues = leagues_taking_entries(request.user)
    else:
        leagues = League.objects.filter(access=League.Access.OPEN)
    ladder = next((league for league in leagues if league.is_ladder and league.takes_entries), None)
    opponents = " ".join(["greedy"] * (ladder.seating.sides - 1 if ladder else 1))
    context = {
        "site": site_url(request),
        "ladder": ladder,
        "opponents": opponents,
        "uploads_are_on": uploads_are_on(),
    }
    return render(request, "guide/write_a_bot.html", context)


@never_cache
def wheel(request: HttpRequest, name: str) -> FileResponse:
    """Under its real name, from which pip reads its version."""
    file = next((each for each in wheels() if each.name == name), None)
    if file is None:
        raise Http404
    return FileResponse(file.open("rb"), as_attachment=True)
