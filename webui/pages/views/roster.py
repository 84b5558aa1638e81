"""The organiser's pages and buttons for a roster."""

from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from arena.errors import InputError
from arena.sheets import MAX_BYTES
from webui.accounts.models import signed_in
from webui.leagues.members import leaving, roster
from webui.leagues.members.access import organised_league, organised_member
from webui.leagues.members.class_list import ClassList, Person
from webui.leagues.models import League, Member
from webui.pages.forms import MemberForm
from webui.pages.views.actions import reporting


@never_cache
def add_people(request: HttpRequest, slug: str) -> HttpResponse:
    """A file gets a preview. Its people wait in that page's form, so nothing is stored yet."""
    league = organised_league(request.user, slug)
    with reporting(request):
        if file := request.FILES.get("file"):
            report, people = roster.preview_roster(league, file.read(MAX_BYTES + 1))
            signed = signing.dumps(list(map(vars, people)), salt=_salt(league), compress=True)
            context = {"league": league, "report": report, "people": signed, "file": file.name}
            return render(request, "pages/roster_preview.html", context)
        if request.method == "POST":
            report = roster.add_people(league, _confirmed(request, league))
            added = ngettext("Added %(count)d member.", "Added %(count)d members.", report.added)
            changed = ngettext(
                "Changed %(count)d member.", "Changed %(count)d members.", report.changed
            )
            told = [added % {"count": report.added}]
            told += [changed % {"count": report.changed}] * bool(report.changed)
            messages.success(request, " ".join(told))
    return redirect("organise", slug)


def _salt(league: League) -> str:
    return f"roster of {league.pk}"


def _confirmed(request: HttpRequest, league: League) -> ClassList:
    try:
        people = signing.loads(request.POST.get("people", ""), salt=_salt(league))
    except signing.BadSignature:
        raise InputError(_("no file was sent: choose the roster's file")) from None
    return ClassList([Person(**person) for person in people])


@never_cache
def member_page(request: HttpRequest, slug: str, member_id: int) -> HttpResponse:
    member = organised_member(request.user, slug, member_id)
    form = MemberForm(request.POST or None, initial=vars(member))
    if form.is_valid():
        with reporting(request, _("The changes are saved.")):
            roster.correct_member(member, **form.cleaned_data)
            return redirect("organise", slug)
    return render(request, "pages/member.html", _about(request, slug, member) | {"form": form})


def _about(request: HttpRequest, slug: str, member: Member) -> dict[str, object]:
    league = organised_league(request.user, slug)
    return {"league": league, "member": member, "losses": leaving.losses_of(member)}


@never_cache
def reissue_link(request: HttpRequest, slug: str, member_id: int) -> HttpResponse:
    """Somebody may have joined since the button was shown, so it is here that we ask first."""
    member = organised_member(request.user, slug, member_id)
    if member.user and "marks" not in request.POST:
        return render(request, "pages/unlink.html", _about(request, slug, member))
    if request.method != "POST":
        return redirect("organise", slug)
    with reporting(request, _("%(name)s has a new link.") % {"name": member.name}):
        keep_marks = request.POST.get("marks") != "account"
        leaving.reissue_link(member, signed_in(request.user), keep_marks=keep_marks)
    return redirect("organise", slug)


@require_POST
def remove(request: HttpRequest, slug: str, member_id: int) -> HttpResponse:
    member = organised_member(request.user, slug, member_id)
    with reporting(request, _("%(name)s is off the roster.") % {"name": member.name}):
        leaving.remove_member(member, signed_in(request.user))
    return redirect("organise", slug)
