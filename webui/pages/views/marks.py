"""The staff's pages of a gauntlet's marks, and of one member's."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from webui.accounts.models import signed_in
from webui.leagues.members.access import organised_league, organised_member
from webui.leagues.members.groups import Groups
from webui.leagues.models import League
from webui.leagues.schedule import extensions, releasing
from webui.leagues.standings.frozen_code import equal_code
from webui.leagues.standings.grades import grades_of
from webui.leagues.uploads.handing_in import checked
from webui.pages.drop_zone import drop_zone, dropped
from webui.pages.forms import ExtensionForm
from webui.pages.views.actions import reporting
from webui.pages.views.assignment import marking_context


def _gauntlet(request: HttpRequest, slug: str) -> League:
    league = organised_league(request.user, slug)
    if not league.is_gauntlet:
        raise Http404
    return league


@never_cache
def marks_page(request: HttpRequest, slug: str) -> HttpResponse:
    league = _gauntlet(request, slug)
    grades = grades_of(league)
    context = marking_context(league, for_staff=True) | {
        "grades": grades,
        "handed_in": sum(bool(each.work and each.work.hand_in) for each in grades),
        "final": sum(each.mark is not None for each in grades),
        "extended": [league.pk] if any(each.work and each.work.is_open for each in grades) else [],
        "equal": equal_code(league),
        "may_release": not releasing.why_not_release(league),
    }
    return render(request, "course/marks.html", context)


@never_cache
def member_mark(request: HttpRequest, slug: str, member_id: int) -> HttpResponse:
    league = _gauntlet(request, slug)
    member = get_object_or_404(league.roster, pk=member_id)
    form = ExtensionForm(request.POST or None)
    if form.is_valid():
        with reporting(request, _("The extension is given.")):
            extensions.extend(league, member, by=signed_in(request.user), **form.cleaned_data)
            return redirect("member-mark", slug, member_id)
    grade = next(each for each in grades_of(league) if each.member == member)
    group = Groups(league).of(member)
    context = (
        marking_context(league, for_staff=True)
        | drop_zone()
        | {
            "grade": grade,
            "partners": [each for each in group if each != member],
            "form": form,
            "rulings": league.rulings.filter(member__in=group, private=True, undone=False),
        }
    )
    return render(request, "course/member_mark.html", context)


@require_POST
def hand_in_for(request: HttpRequest, slug: str, member_id: int) -> HttpResponse:
    member, league = organised_member(request.user, slug, member_id), _gauntlet(request, slug)
    by = signed_in(request.user)
    with reporting(request, _("It is handed in.")):
        extensions.hand_in_for(league, member, checked(by, lambda: dropped(request)), by)
    return redirect("member-mark", slug, member_id)
