"""Going to the provider, coming back, and linking an account."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from arena.errors import InputError
from webui.accounts.admission import BACKEND, next_page
from webui.accounts.models import User, signed_in
from webui.guards.limits import SIGN_INS, SIGN_UPS
from webui.guards.visitors import address_of
from webui.provider import identities
from webui.provider.claims import Claims, forget, keep, kept
from webui.wording import translated

_ERRAND = "provider-errand"


def _require_provider() -> None:
    if not settings.OIDC_ISSUER:
        raise Http404


@never_cache
@require_GET
def start(request: HttpRequest) -> HttpResponse:
    """A link leads here, because the content policy lets no form lead on to another site."""
    _require_provider()
    from webui.provider.client import send_to_provider

    SIGN_INS.count(address_of(request))
    request.session[_ERRAND] = [next_page(request, "/"), "invited" in request.GET]
    try:
        return send_to_provider(request)
    except InputError as error:
        return _refused(request, error)


@never_cache
@require_GET
def come_back(request: HttpRequest) -> HttpResponse:
    _require_provider()
    from webui.provider.client import claims_returned

    try:
        claims = claims_returned(request)
        destination, invited = request.session.pop(_ERRAND, ("/", False))
        user = identities.account_of(claims)
        if isinstance(request.user, User) and request.user != user:
            return _to_ask(request, "provider-link", claims)
        if invited:
            # The invitation's page makes the account, together with using its link.
            if user:
                login(request, user, backend=BACKEND)
            return _to_ask(request, destination, claims)
        if user is None and not identities.has_a_free_place(claims):
            SIGN_UPS.count(address_of(request))
        user = user or identities.open_account(claims)
        login(request, user, backend=BACKEND)
        identities.join_rosters(request, user, claims)
        return redirect(destination)
    except InputError as error:
        return _refused(request, error)


def _to_ask(request: HttpRequest, page: str, claims: Claims) -> HttpResponse:
    keep(request, response := redirect(page), claims)
    return response


def _refused(request: HttpRequest, error: InputError) -> HttpResponse:
    messages.error(request, translated(error.message))
    return redirect("account" if request.user.is_authenticated else "sign-in")


@never_cache
@login_required
def link(request: HttpRequest) -> HttpResponse:
    """We ask first, since on a shared computer the provider may remember somebody else."""
    _require_provider()
    user, claims = signed_in(request.user), kept(request)
    if claims and request.method != "POST":
        return render(request, "provider/link.html", {"claims": claims})
    if claims is None:
        messages.error(request, _("that took too long: start again"))
    elif "cancel" not in request.POST:
        try:
            identities.link(user, claims)
            messages.success(request, _("Your account is linked."))
            identities.join_rosters(request, user, claims)
        except InputError as error:
            messages.error(request, translated(error.message))
    forget(response := redirect("account"))
    return response
