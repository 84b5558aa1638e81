"""Who holds which rights, and the buttons that give them and take them back."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from webui.accounts.invitations import invitation_page, spent_link
from webui.accounts.models import User
from webui.accounts.resets import account_named
from webui.addresses import absolute
from webui.leagues.members import staff
from webui.leagues.members.access import organiser, visible_league
from webui.leagues.models import League, Staff
from webui.pages.staff_form import StaffForm
from webui.pages.views.actions import reporting


@never_cache
@login_required
def rights(request: HttpRequest) -> HttpResponse:
    by = organiser(request.user)
    form = StaffForm(request.POST or None, initial={"course": request.GET.get("course")})
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        course = form.cleaned_data["course"]
        if name := form.cleaned_data["username"]:
            with reporting(request, _("The changes are saved.")):
                staff.add_staff(course, account_named(name), by)
                return redirect("rights")
        else:
            context |= {"link": absolute(request, staff.invite_staff(course, by)), "to": course}
    context |= {"organisers": list(staff.organisers()), "courses": _staffed_courses()}
    return render(request, "pages/rights.html", context)


def _staffed_courses() -> list[dict[str, object]]:
    invited = list(staff.unused_invitations().values_list("league", flat=True))
    courses = League.objects.filter(roster_from=None).prefetch_related("staff__user", "borrowers")
    return [
        {"league": course, "links": invited.count(course.pk)}
        for course in courses
        if course.staff.all() or course.pk in invited
    ]


@require_POST
def remove_staff(request: HttpRequest, staff_id: int) -> HttpResponse:
    by = organiser(request.user)
    row = get_object_or_404(Staff, pk=staff_id)
    staff.remove_staff(row.league, row.user, by)
    messages.success(request, _("%(name)s is off the staff.") % {"name": row.user.username})
    return redirect("rights")


@require_POST
def remove_organiser(request: HttpRequest, user_id: int) -> HttpResponse:
    by = organiser(request.user)
    user = get_object_or_404(staff.organisers(), pk=user_id)
    with reporting(request, _("%(name)s is no longer an organiser.") % {"name": user.username}):
        staff.remove_organiser(user, by)
    return redirect("home" if user == by and not user.is_organiser else "rights")


@require_POST
def cancel_links(request: HttpRequest, slug: str) -> HttpResponse:
    by = organiser(request.user)
    staff.cancel_invitations(visible_league(by, slug), by)
    messages.success(request, _("The links are cancelled."))
    return redirect("rights")


def become_staff(request: HttpRequest, token: str) -> HttpResponse:
    invitation = staff.invitation_with(token)
    if invitation is None:
        return spent_link(request)
    course = invitation.league

    def accept(user: User) -> str:
        staff.become_staff(user, token)
        messages.success(request, _("You are staff of this course: see its Organise tab."))
        return course.get_absolute_url()

    headline = _("Join the staff of %(league)s") % {"league": course.name}
    return invitation_page(request, headline, accept)
