"""One decision of a replay, as a file for `arena bot ask`."""

from django.http import Http404, HttpResponse

from arena.errors import InputError
from arena.match.record import Log
from arena.wire.codec.decision_file import decision_file_of


def decision_download(log: Log, number: int, step: int) -> HttpResponse:
    try:
        data = decision_file_of(log, number, step)
    except InputError as error:
        raise Http404(error) from None
    return HttpResponse(
        data,
        content_type="application/octet-stream",
        headers={
            "Content-Disposition": f'attachment; filename="game-{number}-step-{step}.decision"'
        },
    )
