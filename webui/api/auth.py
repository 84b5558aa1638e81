"""Who is calling. Writing takes a token, never a cookie, so no other site can forge a request."""

from django.http import HttpRequest
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer

from webui.accounts.models import User, Visitor
from webui.accounts.tokens import user_of_api_token


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User:
        user = user_of_api_token(token)
        if user is None:
            raise AuthenticationError
        request.user = user
        return user


def anybody(request: HttpRequest) -> Visitor:
    return request.user


def _browser(request: HttpRequest) -> Visitor:
    return request.user


WRITER = Token()
READER = [WRITER, _browser]
"""For reading what is private. A browser that is signed in needs no token."""
PUBLIC = [WRITER, anybody]
"""The same, but the API's description says that the token may be left out."""
