"""The staff's page for a gradebook's ZIP of submissions.

We keep nothing between the preview and its confirmation: the browser sends the ZIP again.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.cache import never_cache

from arena.errors import InputError
from webui.accounts.models import signed_in
from webui.leagues.members.access import organised_league
from webui.leagues.models import League
from webui.leagues.schedule import extensions, submissions
from webui.leagues.schedule.submissions import Review, Verdict

_WORDS = {
    Verdict.REFUSED: pgettext_lazy("a submission", "refused"),
    Verdict.AMBIGUOUS: pgettext_lazy("a submission", "ambiguous"),
    Verdict.UNMATCHED: pgettext_lazy("a submission", "unmatched"),
    Verdict.NO_BOT: pgettext_lazy("a submission", "no bot"),
    Verdict.SUPERSEDED: pgettext_lazy("a submission", "superseded"),
    Verdict.MATCHED: pgettext_lazy("a submission", "matched"),
    Verdict.HANDED_IN: pgettext_lazy("a submission", "handed in"),
}


@never_cache
def submissions_page(request: HttpRequest, slug: str) -> HttpResponse:
    league = organised_league(request.user, slug)
    context: dict[str, object] = {"league": league, "megabytes": settings.UPLOAD_MB}
    context["most_bytes"] = settings.UPLOAD_MB * 10**6
    try:
        extensions.require_open_assignment(league)
        if request.method == "POST":
            review = _review(request, league)
            context |= {
                "review": review,
                "rows": [(each, _WORDS[each.verdict]) for each in review.submissions],
                "is_confirmed": "confirm" in request.POST,
                "matched": len(review.having(Verdict.MATCHED)),
                "handed_in": len(review.having(Verdict.HANDED_IN)),
            }
    except InputError as error:
        context["refusal"] = error.message
    return render(request, "course/submissions.html", context)


def _review(request: HttpRequest, league: League) -> Review:
    file, user = request.FILES.get("file"), signed_in(request.user)
    if file is None or file.file is None:
        raise InputError(_("no file was sent: choose the ZIP"))
    if "confirm" not in request.POST:
        return submissions.preview_submissions(league, file.file, user)
    return submissions.hand_in_submissions(league, file.file, user, request.POST.getlist("ticket"))
