"""Why the referee forfeits a game. Each reason follows "it", or the bot's name.

A log is public, so no gap is ever filled with a bot's own words.
"""

from arena.match.record import FaultKind
from arena.messages import Phrase

ILLEGAL_MOVE = Phrase("illegal-move", "made an illegal move: %(objection)s")
NO_ANSWER = Phrase(
    "no-answer", "gave no answer: each must repeat its decision's game_number and step"
)
EMPTY_ANSWER = Phrase("empty-answer", "sent an empty answer: set its index or its move")
REPORTED_ERROR = Phrase("reported-error", "reported an error instead of a move")
UNREADABLE_REPLY = Phrase("unreadable-reply", "sent a reply that is not a DecideResponse")
TOO_MANY_ANSWERS = Phrase(
    "too-many-answers",
    "sent %(answers)s answers to %(count)s decision: send one for each",
    "sent %(answers)s answers to %(count)s decisions: send one for each",
)
CALL_FAILED = Phrase("call-failed", "failed the call with the gRPC status %(status)s")
CALL_FAILED_WITH_HINT = Phrase(
    "call-failed-with-hint", "failed the call with the gRPC status %(status)s: %(hint)s"
)
OUT_OF_TIME = Phrase(
    "out-of-time",
    "ran out of time: it was allowed %(allowed)s s for %(count)s decision, and had not answered"
    " when its %(bank)s s time bank ran out",
    "ran out of time: it was allowed %(allowed)s s for %(count)s decisions, and had not "
    "answered when its %(bank)s s time bank ran out",
)
CONNECTION_LOST = Phrase(
    "connection-lost",
    "lost its connection, and had not answered when its %(bank)s s time bank ran out",
)
ABSENT = Phrase("was-absent", "was absent")

KINDS = {
    ILLEGAL_MOVE.code: FaultKind.ILLEGAL_MOVE,
    NO_ANSWER.code: FaultKind.NO_ANSWER,
    EMPTY_ANSWER.code: FaultKind.NO_ANSWER,
    REPORTED_ERROR.code: FaultKind.ERROR,
    UNREADABLE_REPLY.code: FaultKind.ERROR,
    TOO_MANY_ANSWERS.code: FaultKind.ERROR,
    CALL_FAILED.code: FaultKind.ERROR,
    CALL_FAILED_WITH_HINT.code: FaultKind.ERROR,
    OUT_OF_TIME.code: FaultKind.TIMEOUT,
    CONNECTION_LOST.code: FaultKind.CONNECTION_LOST,
    ABSENT.code: FaultKind.ABSENT,
}

# Objections that are no game's own.
NO_SUCH_INDEX = Phrase("no-such-index", "index %(index)s, of moves numbered 0 to %(last)s")
MOVE_TOO_LARGE = Phrase("move-too-large", "a move is at most %(most)s bytes")

# Hints for a call that failed.
CATCH_IT = Phrase(
    "hint-catch-exception", "if it threw an exception, catch it and answer with `error`"
)
IMPLEMENT_DECIDE = Phrase("hint-implement-decide", "it must implement Decide")
REPLY_TOO_LARGE = Phrase("hint-reply-too-large", "its reply may have been over the limit of 1 MiB")
REFUSED_SECRET = Phrase("hint-refused-secret", "it refused the site's secret")
