"""A bot's page, and the ways to come to own one."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext as _

from arena.errors import InputError
from arena.wire.client.describe import plays_with
from webui.accounts.invitations import invitation_page, spent_link
from webui.accounts.models import User, signed_in
from webui.addresses import site_url
from webui.leagues.bots import entering, owning
from webui.leagues.bots.readiness import Readiness
from webui.leagues.members.access import (
    leagues_taking_entries,
    may_inspect,
    may_inspect_entry,
    may_read_code,
    owns,
    readable_matches,
    visible_bot,
    visible_history,
    visible_leagues,
    visible_matches,
    visible_standings,
)
from webui.leagues.models import Bot, Entry, League
from webui.leagues.uploads.runners import uploads_are_on
from webui.leagues.uploads.versions import uploads_of
from webui.pages.charts import history_chart
from webui.pages.drop_zone import drop_zone
from webui.pages.forms import SubmitForm
from webui.pages.summaries import career
from webui.paging import page_of
from webui.typed_numbers import number_in
from webui.wording import translated

PAGE_SIZE = 20
VERSIONS_SHOWN = 100


@login_required
def submit(request: HttpRequest) -> HttpResponse:
    user = signed_in(request.user)
    slug = slugify(request.GET.get("league", ""))
    if visible_leagues(user).assignments().filter(slug=slug).exists():
        return redirect("assignment", slug)
    if leagues_taking_entries(user).filter(slug=slug, accepts=League.Entries.UPLOADED).exists():
        return redirect(f"{reverse('upload-bot')}?league={slug}")
    form = SubmitForm(user, request.POST or None, request.GET.get("league"))
    refusal = None
    if form.is_valid():
        try:
            again = entering.just_submitted(user, **form.cleaned_data)
            bot = again or entering.submit_bot(user, **form.cleaned_data)
        except InputError as error:
            refusal = translated(error.message)
        else:
            if bot.dials_out:
                return redirect("connect", bot.pk)
            messages.success(request, _("It answered, and made a legal move. It is entered."))
            return redirect(bot)
    context = {
        "form": form,
        "refusal": refusal,
        **bots_at_hand(user, request.GET.get("league", "")),
        "uploads_are_on": uploads_are_on(),
        "local": settings.LOCAL_ONLY,
        "site": site_url(request),
    }
    return render(request, "pages/submit.html", context)


def bots_at_hand(user: User, slug: str) -> dict[str, object]:
    """Whoever comes from a league's page may well have a bot for it already."""
    league = leagues_taking_entries(user).filter(slug=slugify(slug)).first()
    if league is None:
        return {}
    bots = user.bots.filter(retired=False).exclude(entries__league=league).order_by("pk")
    return {"league": league, "at_hand": bots}


def bot_page(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = visible_bot(request.user, bot_id)
    matches = visible_matches(request.user).filter(participations__bot=bot).with_bots()
    page = page_of(request, matches, "-id", number_in(request.GET, "after"), PAGE_SIZE)
    context = {
        "bot": bot,
        "insider": may_inspect(request.user, bot),
        "entries": _entries(request, bot),
        "career": career(bot, readable_matches(request.user)),
        "page": page,
        "seats": [s for match in page.items for s in match.participations.all() if s.bot == bot],
    }
    if may_read_code(request.user, bot):
        context["uploads"] = uploads_of(bot).defer("output").order_by("-pk")[:VERSIONS_SHOWN]
    if owns(request.user, bot):
        if uploads_are_on() and not bot.retired:
            context |= {"may_upload": True, **drop_zone()}
        accepting = leagues_taking_entries(signed_in(request.user))
        of_its_games = visible_leagues(request.user).unarchived().filter(game__in=bot.games)
        context |= {
            "owner": True,
            "other_leagues": accepting.exclude(pk__in=_leagues_not_left(bot)),
            "leavable": owning.leavable_entries(bot).select_related("league"),
            "removable": owning.removable_owners(bot, signed_in(request.user)),
            "all_leagues": [
                each for each in of_its_games if plays_with(each.players, bot.table_sizes)
            ],
        }
    return render(request, "pages/bot.html", context)


def _leagues_not_left(bot: Bot) -> list[int]:
    return list(bot.entries.exclude(state=Entry.State.RETIRED).values_list("league", flat=True))


def _entries(request: HttpRequest, bot: Bot) -> list[dict[str, object]]:
    entries = bot.entries.filter(league__in=visible_leagues(request.user))
    standings = {row.league_id: row for row in visible_standings(request.user).filter(bot=bot)}
    history = list(
        visible_history(request.user)
        .filter(version__bot=bot)
        .select_related("version")
        .order_by("pk")
    )
    readiness = Readiness([bot], for_owner=owns(request.user, bot))
    return [
        {
            "entry": entry,
            "insider": may_inspect_entry(request.user, bot, entry.league),
            "standing": standings.get(entry.league_id),
            "obstacle": entry.league.state != League.State.FINISHED and readiness.obstacle(entry),
            "chart": history_chart([p for p in history if p.league_id == entry.league_id]),
        }
        for entry in entries.select_related("league", "frozen").order_by("league")
    ]


def co_own(request: HttpRequest, token: str) -> HttpResponse:
    bot = owning.bot_inviting(token)
    if bot is None:
        return spent_link(request)
    if not (settings.SIGN_UP_IS_OPEN or request.user.is_authenticated):
        # Any author can make these links, and so could otherwise hand out accounts.
        return redirect_to_login(request.path)

    def accept(user: User) -> str:
        return owning.accept_co_ownership(user, token).get_absolute_url()

    return invitation_page(request, _("Become an owner of %(bot)s") % {"bot": bot.name}, accept)
