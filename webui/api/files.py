"""Responses that a browser saves. File names come from slugs and ids, never from users' text."""

from collections.abc import Iterator

from django.http import HttpResponse, StreamingHttpResponse


def _attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}


def sheet_response(name: str, sheet: Iterator[bytes]) -> StreamingHttpResponse:
    content_type = "text/csv; charset=utf-8"
    return StreamingHttpResponse(sheet, content_type=content_type, headers=_attachment(name))


def log_response(name: str, data: bytes) -> HttpResponse:
    return HttpResponse(data, content_type="application/octet-stream", headers=_attachment(name))
