"""What the provider says of somebody, and keeping it while they answer a question of ours."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse

from arena.text import clean_line

_COOKIE = "provider-claims"
_KEPT_FOR = timedelta(minutes=10)
# Microsoft Entra never sends the first. It can be told to send the second.
_PROOFS_OF_EMAIL = ("email_verified", "xms_edov")


@dataclass(frozen=True)
class Claims:
    issuer: str
    subject: str
    name: str = ""
    """What they go by there. It proves nothing."""
    verified_email: str = ""
    roster_key: str = ""
    """The value of the claim that `ARENA_OIDC_CLAIM` names."""


def read_claims(id_token: Mapping[str, Any], userinfo: Mapping[str, Any]) -> Claims:
    said = {**userinfo, **id_token}
    return Claims(
        issuer=id_token["iss"],
        subject=id_token["sub"],
        name=clean_line(_text(said.get("preferred_username")) or _text(said.get("email")), 150),
        # Each alone, so that one's proof cannot vouch for the other's address.
        verified_email=_verified_email(id_token) or _verified_email(userinfo),
        roster_key=_text(said.get(settings.OIDC_CLAIM)),
    )


def _verified_email(said: Mapping[str, Any]) -> str:
    proof = next((said[name] for name in _PROOFS_OF_EMAIL if name in said), False)
    return _text(said.get("email")) if str(proof).lower() in ("true", "1") else ""


def _text(value: object) -> str:
    """A directory gives even a single value as a list, and a student's number may be a number."""
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    text = str(value).strip() if type(value) in (str, int) else ""
    return text if len(text) <= 254 and text.isprintable() else ""


def keep(request: HttpRequest, response: HttpResponse, claims: Claims) -> None:
    """In the browser. A session is a row, which would outlast the erasure of this person."""
    response.set_cookie(
        _COOKIE,
        signing.dumps(asdict(claims), salt=_salt(request)),
        max_age=_KEPT_FOR,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def kept(request: HttpRequest) -> Claims | None:
    cookie = request.COOKIES.get(_COOKIE, "")
    try:
        return Claims(**signing.loads(cookie, salt=_salt(request), max_age=_KEPT_FOR))
    except signing.BadSignature:
        return None


def _salt(request: HttpRequest) -> str:
    """Signing in or out changes it, so the next person at this computer cannot use them."""
    return f"{_COOKIE} {request.session.session_key}"


def forget(response: HttpResponse) -> None:
    response.delete_cookie(_COOKIE, samesite="Lax")
