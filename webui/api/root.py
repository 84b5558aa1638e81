"""The API as a whole, and how its errors read: one line of English, its code and its parameters."""

from csp.decorators import csp_update
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from ninja import Swagger
from ninja.errors import AuthenticationError, HttpError, ValidationError

from arena.errors import InputError
from arena.messages import Message, Phrase
from webui.api import (
    bots,
    leagues,
    lifecycle,
    marks,
    organiser,
    people,
    rights,
    rulings,
    submissions,
    uploads,
    workbench,
)
from webui.api.description import DescribedAPI
from webui.guards.meters import TooFastError
from webui.wording import error_json

_NO_TOKEN = Phrase("token-required", "this needs a valid token: make one on your account's page")
_NOT_FOUND = Phrase("not-found", "there is no such thing, or it is private")
_INVALID_FIELD = Phrase("invalid-field", "%(field)s: %(problem)s")
_BAD_REQUEST = Phrase("bad-request", "%(problem)s")

api = DescribedAPI(
    title="Card Arena",
    version="1",
    description="Reading is open to all, but for private leagues. Writing takes a token from your "
    "account's page, sent as `Authorization: Bearer TOKEN`.",
    urls_namespace="api",
    docs=Swagger(settings={"validatorUrl": None}),
    # Swagger's style sheet holds its icons.
    docs_decorator=csp_update({"img-src": ["data:"]}),
)
for module in (
    leagues,
    bots,
    uploads,
    organiser,
    marks,
    rulings,
    submissions,
    rights,
    lifecycle,
    people,
    workbench,
):
    api.add_router("", module.router)


def _detail(error: Exception) -> tuple[int, str]:
    match error:
        case AuthenticationError():
            return 401, _NO_TOKEN()
        case HttpError():
            return error.status_code, _BAD_REQUEST(problem=error.message)
        case Http404():
            return 404, _NOT_FOUND()
        case ValidationError():
            first = error.errors[0]
            return 422, _INVALID_FIELD(field=first["loc"][-1], problem=first["msg"])
        case InputError():
            return 422, error.message
    return 403, next((arg for arg in error.args if isinstance(arg, Message)), str(error))


def _refuse(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    assert isinstance(error, Exception)
    if isinstance(error, TooFastError):
        raise error  # LimitsMiddleware answers for the pages and the API alike.
    status, detail = _detail(error)
    return api.create_response(request, error_json(detail), status=status)


for kind in (HttpError, PermissionDenied, Http404, ValidationError, InputError):
    api.add_exception_handler(kind, _refuse)
