"""Why a game was forfeited, in the reader's language. A log gives its reasons in English."""

from django.utils.translation import get_language, gettext_lazy

from arena.match.record import FaultKind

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
    """For a match's rows, which keep the referee's words alone."""
    kinds = (kind for kind, openings in _OPENINGS.items() if reason.startswith(openings))
    return next(kinds, FaultKind.ERROR)


def explained(kind: FaultKind, reason: str) -> str:
    """A clause. Outside English it gives the kind, and then the referee's own words."""
    if (get_language() or "en").startswith("en"):
        return f"it {reason}."
    return f"{TITLES[kind].lower()} (“it {reason}”)."
