"""The API as a whole, and how its errors read: always `{"detail": one line}`."""

from csp.decorators import csp_update
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI, Swagger
from ninja.errors import AuthenticationError, ValidationError

from arena.errors import InputError
from arena.text import clean_line
from webui.api import bots, leagues, organiser
from webui.guards.meters import TooFastError

api = NinjaAPI(
    title="Card Arena",
    version="1",
    description="Reading is open to all, but for private leagues. Writing takes a token from your "
    "account's page, sent as `Authorization: Bearer TOKEN`.",
    urls_namespace="api",
    docs=Swagger(settings={"validatorUrl": None}),
    # Swagger's style sheet holds its icons.
    docs_decorator=csp_update({"img-src": ["data:"]}),
)
for module in (leagues, bots, organiser):
    api.add_router("", module.router)


def _detail(error: Exception) -> tuple[int, str]:
    match error:
        case AuthenticationError():
            return 401, "this needs a valid token: make one on your account's page"
        case PermissionDenied():
            return 403, str(error)
        case Http404():
            return 404, "there is no such thing, or it is private"
        case ValidationError():
            first = error.errors[0]
            return 422, f"{first['loc'][-1]}: {first['msg']}"
    return 422, str(error)


def _refuse(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    assert isinstance(error, Exception)
    if isinstance(error, TooFastError):
        raise error  # LimitsMiddleware answers for the pages and the API alike.
    status, detail = _detail(error)
    return api.create_response(request, {"detail": clean_line(detail, 2000)}, status=status)


for kind in (AuthenticationError, PermissionDenied, Http404, ValidationError, InputError):
    api.add_exception_handler(kind, _refuse)
