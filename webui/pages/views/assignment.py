"""An assignment's page, for those who hand in to it."""

from functools import partial

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from webui.accounts.models import User, Visitor, signed_in
from webui.addresses import site_url
from webui.leagues.bots import entering
from webui.leagues.members.access import (
    leagues_taking_entries,
    owned_bot,
    owns,
    visible_league,
)
from webui.leagues.models import Bot, Entry, League
from webui.leagues.standings.forfeits import forfeits_in
from webui.leagues.standings.grades import out_of
from webui.leagues.standings.own_work import OwnWork, own_work
from webui.leagues.uploads import handing_in, runners
from webui.pages.drop_zone import drop_zone, dropped
from webui.pages.views.actions import reporting
from webui.typed_numbers import number_in


def _assignment(visitor: Visitor, slug: str) -> League:
    league = visible_league(visitor, slug)
    if not league.is_assignment:
        raise Http404
    return league


def marking_context(league: League, *, for_staff: bool) -> dict[str, object]:
    references = league.entries.filter(reference=True, state=Entry.State.ACTIVE)
    entries = list(references.select_related("bot"))
    return {
        "league": league,
        "references": entries,
        "reference_names": {entry.bot_id: entry.bot.name for entry in entries},
        "is_weighted": any(entry.worth for entry in entries),
        "out_of": out_of(league),
        # By forfeiting, a bot could tell its author of a deal.
        "forfeits": forfeits_in(league) if for_staff or not league.is_sealed else {},
    }


@never_cache
def assignment_page(request: HttpRequest, slug: str) -> HttpResponse:
    user, league = request.user, _assignment(request.user, slug)
    context = marking_context(league, for_staff=False) | drop_zone()
    context |= {"facts": runners.latest_facts(), "site": site_url(request)}
    if isinstance(user, User):
        own = own_work(league, user)
        is_open = leagues_taking_entries(user).filter(pk=league.pk).exists()
        is_open |= own.bot is not None and own.work.is_open and owns(user, own.bot)
        context |= {
            "own": own,
            "is_owner": own.bot and owns(user, own.bot),
            "may_hand_in": is_open,
            "at_hand": _at_hand(user, league, own) if is_open else [],
        }
    return render(request, "course/assignment.html", context)


def _at_hand(user: User, league: League, own: OwnWork) -> list[Bot]:
    """Their bots whose present code one click would hand in."""
    bots = user.bots.filter(retired=False, uploaded=True, paused_at=None).select_related("version")
    if own.bot and not own.bot.retired:
        sent = {each.upload_id for each in (own.work.hand_in, own.work.latest) if each}
        bots = bots.filter(pk=own.bot.pk).exclude(version__in=sent)
    return [bot for bot in bots.order_by("pk") if league.game in bot.games]


@require_POST
@login_required
def hand_in(request: HttpRequest, slug: str) -> HttpResponse:
    user, league = signed_in(request.user), _assignment(request.user, slug)
    pack, entered = partial(dropped, request), own_work(league, user).bot
    with reporting(request, _("It is handed in.")):
        if "bot" in request.POST:
            entering.enter(user, owned_bot(user, number_in(request.POST, "bot") or 0), league)
        elif entered and owns(user, entered) and not entered.retired:
            handing_in.upload_version(user, entered, pack, [league])
        else:
            handing_in.upload_bot(user, _name_for(user, league), pack, [league])
    return redirect("assignment", slug)


def _name_for(user: User, league: League) -> str:
    member = league.roster.filter(user=user).first()
    return handing_in.free_name(league, member.pseudonym if member else user.username)
