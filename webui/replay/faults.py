"""Why a game was forfeited, in the reader's language."""

from django.utils.translation import get_language, gettext, gettext_lazy

from arena.match.reasons import KINDS
from arena.match.record import FaultKind
from arena.messages import Message
from webui.wording import translated

TITLES = {
    FaultKind.ILLEGAL_MOVE: gettext_lazy("Illegal move"),
    FaultKind.NO_ANSWER: gettext_lazy("No answer"),
    FaultKind.ERROR: gettext_lazy("Error in the bot"),
    FaultKind.TIMEOUT: gettext_lazy("Out of time"),
    FaultKind.CONNECTION_LOST: gettext_lazy("Connection lost"),
    FaultKind.ABSENT: gettext_lazy("Absent"),
}
_OPENINGS = {
    FaultKind.ILLEGAL_MOVE: ("made an illegal move",),
    FaultKind.NO_ANSWER: ("gave no answer", "sent an empty answer"),
    FaultKind.TIMEOUT: ("ran out of time",),
    FaultKind.CONNECTION_LOST: ("lost its connection",),
    FaultKind.ABSENT: ("was absent",),
}


def kind_of(reason: str) -> FaultKind:
    """A row of 0.1.0 has the referee's words alone, with no code."""
    if isinstance(reason, Message) and reason.code in KINDS:
        return KINDS[reason.code]
    kinds = (kind for kind, openings in _OPENINGS.items() if reason.startswith(openings))
    return next(kinds, FaultKind.ERROR)


def explained(kind: FaultKind, reason: str) -> str:
    """A clause. Outside English it gives the kind first, since an old reason stays in English."""
    if (get_language() or "en").startswith("en"):
        return f"it {reason}."
    if isinstance(reason, Message):
        words = gettext("it %(reason)s") % {"reason": translated(reason)}
    else:
        words = f"“it {reason}”"
    return f"{TITLES[kind].lower()} ({words})."
