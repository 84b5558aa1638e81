"""The pages of a visitor's game."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from arena.errors import InputError
from arena.games import GAMES
from webui.guards.meters import TooFastError
from webui.guards.visitors import address_of
from webui.play.forms import TableForm
from webui.play.games import StaleMoveError, resume, sit_down
from webui.play.telling import turn_of
from webui.typed_numbers import number_in
from webui.wording import translated


def lobby(request: HttpRequest) -> HttpResponse:
    game = GAMES.get(request.GET.get("game", next(iter(GAMES))))
    if game is None:
        raise Http404
    form = TableForm(game, request.POST or None)
    if form.is_valid():
        choice = form.cleaned_data
        return redirect(sit_down(address_of(request), game, choice["table"], choice["opponent"]))
    return render(request, "play/lobby.html", {"games": GAMES.values(), "game": game, "form": form})


@never_cache
def sitting(request: HttpRequest, token: str) -> HttpResponse:
    game = resume(token, address_of(request))
    if game is None:
        return render(request, "play/forgotten.html", status=404)
    turn = turn_of(game, for_a_page=True)
    context = {"sitting": game.sitting, "game": game.plan.game, "replay": turn}
    return render(request, "play/table.html", context)


@require_POST
def move(request: HttpRequest, token: str) -> HttpResponse:
    try:
        game = resume(token, address_of(request))
        if game is None:
            raise Http404
        game.move(number_in(request.POST, "step"), request.POST.get("move", ""))
    except TooFastError as error:
        return JsonResponse({"refusal": translated(error.message)}, status=429)
    except StaleMoveError as error:
        return JsonResponse({"refusal": translated(error.message)}, status=409)
    except InputError as error:
        # A wrong guess at a move is part of the game, not a failed request.
        reason = translated(error.message)
        return JsonResponse({"refusal": _("The referee says: %(reason)s") % {"reason": reason}})
    return JsonResponse(turn_of(game))
