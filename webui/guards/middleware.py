"""Refusing a request as a whole, in the form that its sender reads."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from arena.messages import Phrase
from webui.guards import limits
from webui.guards.meters import TooFastError
from webui.wording import error_json, translated

_PAGES_FOR_CODE = ("/upload/", "/new-league/", "/settings/", "/submissions/")

_NO_LENGTH = Phrase(
    "length-required", "the request does not state its size: send it with a Content-Length"
)
_TOO_LARGE = Phrase("request-too-large", "the request is larger than %(size)d MiB: send less")


class LimitsMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        """Django reads no more than the stated length, so no body is read in order to refuse it."""
        length = request.META.get("CONTENT_LENGTH") or "0"
        if "Transfer-Encoding" in request.headers or not length.isdecimal():
            return _refusal(request, HTTPStatus.LENGTH_REQUIRED, _NO_LENGTH())
        most = _most_bytes(request)
        if len(length) > 20 or int(length) > most:
            reason = _TOO_LARGE(size=most >> 20)
            return _refusal(request, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, TooFastError):
            return None
        response = _refusal(request, HTTPStatus.TOO_MANY_REQUESTS, error.message)
        response["Retry-After"] = error.seconds
        return response


def _most_bytes(request: HttpRequest) -> int:
    if request.content_type != "multipart/form-data":
        return limits.BODY_BYTES
    if request.path.startswith("/api/"):
        # There a token is checked before the body is read.
        takes_code = request.path.endswith(("/uploads", "/submissions"))
    else:
        takes_code = request.path.endswith(_PAGES_FOR_CODE) and request.user.is_authenticated
    return limits.CODE_BYTES if takes_code else limits.UPLOAD_BYTES


def _refusal(request: HttpRequest, status: HTTPStatus, reason: str) -> HttpResponse:
    # A link to a download leads a browser to the API too.
    if request.path.startswith("/api/") and "text/html" not in request.headers.get("Accept", ""):
        return JsonResponse(error_json(reason), status=status)
    return render(request, "guards/refused.html", {"reason": translated(reason)}, status=status)
