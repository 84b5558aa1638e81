"""Responses that a browser saves. File names come from slugs and ids, never from users' text."""

import tempfile
from collections.abc import Callable, Iterator
from typing import IO

from django.http import FileResponse, HttpRequest, HttpResponse, StreamingHttpResponse

from webui.guards.limits import DOWNLOADS, EXPORTS
from webui.guards.visitors import account_or_address

CSV = "text/csv; charset=utf-8"


def _attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}


def sheet_response(name: str, sheet: Iterator[bytes]) -> StreamingHttpResponse:
    return StreamingHttpResponse(sheet, content_type=CSV, headers=_attachment(name))


def log_response(name: str, data: bytes) -> HttpResponse:
    return HttpResponse(data, content_type="application/octet-stream", headers=_attachment(name))


def export_response(
    request: HttpRequest, name: str, content_type: str, write: Callable[[IO[bytes]], None]
) -> FileResponse:
    """For what reads every log of a league. It is written first, so no reader holds a place."""
    who = account_or_address(request)
    with EXPORTS.taken_by(who):
        DOWNLOADS.count(who)
        file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
        write(file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=name, content_type=content_type)
