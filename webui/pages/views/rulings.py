"""An organiser's rulings. Each has a page that says what it would change, and asks for a reason."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from webui.accounts.models import signed_in
from webui.leagues.members.access import organised_league, organised_match
from webui.leagues.models import League
from webui.leagues.schedule import rulings, undoing
from webui.leagues.schedule.previews import preview
from webui.pages.views.actions import reporting
from webui.typed_numbers import number_in

CHANGES_SHOWN = 50


@never_cache
def disqualify(request: HttpRequest, slug: str) -> HttpResponse:
    league = organised_league(request.user, slug)
    entry = get_object_or_404(league.entries, bot__pk=number_in(request.POST or request.GET, "bot"))

    def act(reason: str) -> None:
        rulings.disqualify(entry, signed_in(request.user), reason)

    done = _("%(bot)s is disqualified.") % {"bot": entry.bot.name}
    back = reverse("organise", args=[slug])
    return _rule(request, league, act, done, back, "disqualify", entry=entry)


@never_cache
def regrade(request: HttpRequest, slug: str) -> HttpResponse:
    league = organised_league(request.user, slug)
    entry = get_object_or_404(league.entries, bot__pk=number_in(request.POST or request.GET, "bot"))

    def act(reason: str) -> None:
        rulings.regrade(entry, signed_in(request.user), reason)

    back = reverse("marks" if league.is_gauntlet else "organise", args=[slug])
    return _rule(request, league, act, _("The regrade is queued."), back, "regrade", entry=entry)


@never_cache
def void(request: HttpRequest, match_id: int) -> HttpResponse:
    match = organised_match(request.user, match_id)

    def act(reason: str) -> None:
        rulings.void(match, signed_in(request.user), reason)

    done, back = _("The match no longer counts."), match.get_absolute_url()
    return _rule(request, match.league, act, done, back, "void", match=match)


@never_cache
def replay(request: HttpRequest, match_id: int) -> HttpResponse:
    match = organised_match(request.user, match_id)

    def act(reason: str) -> str:
        return rulings.replay(match, signed_in(request.user), reason).get_absolute_url()

    done, back = _("The replay is queued."), match.get_absolute_url()
    return _rule(request, match.league, act, done, back, "replay", match=match)


@never_cache
def undo(request: HttpRequest, slug: str, ruling_id: int) -> HttpResponse:
    league = organised_league(request.user, slug)
    ruling = get_object_or_404(league.rulings, pk=ruling_id)

    def act(reason: str) -> None:
        undoing.undo(ruling, signed_in(request.user), reason)

    back = reverse("record", args=[slug])
    return _rule(request, league, act, _("The ruling is undone."), back, "undo", ruling=ruling)


def _rule(
    request: HttpRequest,
    league: League,
    act: Callable[[str], str | None],
    done: str,
    back: str,
    template: str,
    **context: object,
) -> HttpResponse:
    """`act` may give the address to go on to. A refusal leads `back`."""
    with reporting(request):
        if request.method == "POST":
            onward = act(request.POST.get("reason", ""))
            messages.success(request, done)
            return redirect(onward or back)
        foreseen = preview(league, act)
        context |= {
            "league": League.objects.get(pk=league.pk),
            "preview": foreseen,
            "changes": foreseen.changes[:CHANGES_SHOWN],
            "more_changes": len(foreseen.changes[CHANGES_SHOWN:]),
            "back": back,
        }
        return render(request, f"rulings/{template}.html", context)
    return redirect(back)
