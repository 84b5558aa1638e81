"""Talking to the provider. Authlib does discovery, PKCE, state, nonce and the token's checks.

It is slow to import, so only a sign-in imports this module.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import requests
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.django_client import DjangoOAuth2App, OAuth
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from joserfc.errors import JoseError

from arena.errors import InputError
from arena.messages import Message, Phrase
from arena.text import clean_line, quoted
from webui.addresses import absolute
from webui.provider.claims import Claims, read_claims

logger = logging.getLogger(__name__)

TIMEOUT = 5
"""Seconds, for each call."""

_UNREACHABLE = Phrase(
    "provider-unreachable",
    "%(provider)s does not answer: try again soon. If it lasts, the organiser should check "
    "ARENA_OIDC_ISSUER",
)
_UNTRUSTED = Phrase(
    "provider-untrusted",
    "the certificate of %(provider)s is not trusted: the organiser should name its authority's "
    "file in REQUESTS_CA_BUNDLE",
)
_NO_PROVIDER = Phrase(
    "provider-not-found",
    "ARENA_OIDC_ISSUER is not the issuer of an OpenID Connect provider: the organiser should "
    "correct it",
)
_BAD_CLIENT = Phrase(
    "provider-refuses-site",
    "%(provider)s does not accept this site: the organiser should check ARENA_OIDC_CLIENT_ID and "
    "ARENA_OIDC_CLIENT_SECRET",
)
_BAD_SCOPE = Phrase(
    "provider-refuses-scope",
    "%(provider)s refuses what this site asks for: the organiser should check ARENA_OIDC_SCOPES",
)
_STALE = Phrase(
    "provider-sign-in-stale", "this sign-in has expired, or began in another browser: start again"
)
_DENIED = Phrase(
    "provider-denied", "the sign-in was cancelled, or %(provider)s refused it: try again"
)
_BAD_ANSWER = Phrase(
    "provider-bad-answer",
    "the answer of %(provider)s cannot be used (%(problem)s): try again. If it lasts, the "
    "organiser should read the site's log",
)
_BY_ERROR_CODE = {
    "invalid_client": _BAD_CLIENT,
    "unauthorized_client": _BAD_CLIENT,
    "invalid_scope": _BAD_SCOPE,
    "access_denied": _DENIED,
}


def send_to_provider(request: HttpRequest) -> HttpResponse:
    with _explained():
        back = absolute(request, reverse("provider-return"))
        return _client().authorize_redirect(request, back)


def claims_returned(request: HttpRequest) -> Claims:
    with _explained():
        client = _client()
        # Authlib believes an error before it checks the state, and anybody can write one in a link.
        if not client.framework.get_state_data(request.session, request.GET.get("state")):
            raise InputError(_STALE())
        token = client.authorize_access_token(request)
        if not (id_token := token.get("userinfo")):
            raise InputError(_BAD_ANSWER(provider=settings.OIDC_NAME, problem="id_token"))
        wanted = {"email", settings.OIDC_CLAIM or "email_verified"}
        ask = wanted - set(id_token) and "userinfo_endpoint" in client.server_metadata
        return read_claims(id_token, client.userinfo(token=token) if ask else {})


def _client() -> DjangoOAuth2App:
    """A new one each time, so that nobody is sent on to a provider that is down."""
    client: DjangoOAuth2App = OAuth().register(
        "provider",
        client_id=settings.OIDC_CLIENT_ID,
        client_secret=settings.OIDC_CLIENT_SECRET,
        server_metadata_url=f"{settings.OIDC_ISSUER}/.well-known/openid-configuration",
        client_kwargs={
            "scope": settings.OIDC_SCOPES,
            "code_challenge_method": "S256",
            "default_timeout": TIMEOUT,
            # By default, an access token that lasts only a minute counts as expired on arrival.
            "leeway": 0,
        },
    )
    methods = _discover(client).get("token_endpoint_auth_methods_supported", [])
    if "client_secret_post" in methods and "client_secret_basic" not in methods:
        client.client_kwargs["token_endpoint_auth_method"] = "client_secret_post"
    return client


def _discover(client: DjangoOAuth2App) -> dict[str, Any]:
    try:
        metadata = client.load_server_metadata()
    except requests.HTTPError as error:
        if error.response is not None and error.response.status_code >= 500:
            raise
        raise _logged(_NO_PROVIDER(), error) from None
    except (AuthlibBaseError, requests.JSONDecodeError) as error:
        raise _logged(_NO_PROVIDER(), error) from None
    if missing := {"authorization_endpoint", "token_endpoint", "jwks_uri"} - set(metadata):
        raise _logged(_NO_PROVIDER(), f"its configuration lacks {min(missing)}")
    return metadata


@contextmanager
def _explained() -> Iterator[None]:
    provider = settings.OIDC_NAME
    try:
        yield
    except requests.exceptions.SSLError as error:
        raise _logged(_UNTRUSTED(provider=provider), error) from None
    except requests.RequestException as error:
        raise _logged(_UNREACHABLE(provider=provider), error) from None
    except (AuthlibBaseError, JoseError) as error:
        code = str(error.error)
        if code in _BY_ERROR_CODE:
            raise _logged(_BY_ERROR_CODE[code](provider=provider), error) from None
        raise _logged(_BAD_ANSWER(provider=provider, problem=quoted(code)), error) from None


def _logged(problem: Message, cause: object) -> InputError:
    logger.warning("%s (%s)", problem, clean_line(str(cause), 500))
    return InputError(problem)
