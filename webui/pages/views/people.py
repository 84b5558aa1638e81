"""Exporting and erasing a person's data."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from arena.errors import InputError
from webui.accounts.models import signed_in
from webui.api.people import data_response, organised_person
from webui.leagues.members.access import organiser
from webui.leagues.personal_data.erasing import erase, require_confirmation
from webui.leagues.personal_data.people import MOST_FOUND, Person, search
from webui.leagues.personal_data.plan import plan_erasure
from webui.leagues.personal_data.summary import summary_of
from webui.pages.views.actions import reporting
from webui.wording import translated


@never_cache
@login_required
def own_data(request: HttpRequest) -> FileResponse:
    return data_response(request, Person.of_account(signed_in(request.user)))


@never_cache
@login_required
def find(request: HttpRequest) -> HttpResponse:
    organiser(request.user)
    text = request.GET.get("q", "")
    people = [(person, *person.key.split(":")) for person in search(text)]
    context = {"text": text, "people": people, "has_more": len(people) == MOST_FOUND}
    return render(request, "people/find.html", context)


@never_cache
@login_required
def data(request: HttpRequest, kind: str, number: int) -> FileResponse:
    return data_response(request, organised_person(request, f"{kind}:{number}"))


@never_cache
@login_required
def person_page(request: HttpRequest, kind: str, number: int) -> HttpResponse:
    person = organised_person(request, f"{kind}:{number}")
    if request.method == "POST":
        with reporting(request):
            require_confirmation(person, request.POST.get("confirm", ""))
            warnings = erase(person, signed_in(request.user))
            # It names nobody, since a long message is kept in the database.
            messages.success(request, _("That person is erased."))
            for warning in warnings:
                messages.warning(request, translated(warning))
            return redirect("home" if person.user == request.user else "people")
    context: dict[str, object] = {"person": person, "kind": kind, "number": number}
    try:
        context["summary"] = summary_of(plan_erasure(person))
    except InputError as error:
        context["problem"] = error.message
    return render(request, "people/person.html", context)
