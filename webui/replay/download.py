"""One decision of a replay, as a file for `arena bot ask`."""

from django.http import Http404, HttpResponse

from arena.errors import InputError
from arena.match.record import Log
from arena.match.replay import plan_of, question_at
from arena.wire.codec.decision_file import encode_decision_file


def decision_download(log: Log, number: int, step: int) -> HttpResponse:
    try:
        question = question_at(log, number, step)
    except InputError as error:
        raise Http404(error) from None
    return HttpResponse(
        encode_decision_file(plan_of(log.header), question),
        content_type="application/octet-stream",
        headers={
            "Content-Disposition": f'attachment; filename="game-{number}-step-{step}.decision"'
        },
    )
