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

# What ends an uploaded bot, or keeps it from starting.
EXITED = Phrase("exited", "ended with exit code %(code)s")
OUT_OF_MEMORY = Phrase("memory-limit", "passed its limit of %(megabytes)s MB of memory")
TOO_MANY_PROCESSES = Phrase("process-limit", "passed its limit of %(most)s processes and threads")
TMP_FULL = Phrase("tmp-limit", "passed its limit of %(megabytes)s MB in /tmp")
FOLDER_FULL = Phrase("folder-limit", "passed its limit of %(megabytes)s MB in its own folder")
TOO_MUCH_OUTPUT = Phrase("output-limit", "passed its limit of %(megabytes)s MB of output")
OVERTIME = Phrase("time-limit", "passed its limit of %(seconds)s s")
HUNG_UP = Phrase("hung-up", "closed its connection, or sent something that is not gRPC")
BROKE_LINES = Phrase("broke-lines", "did not answer each line with one move")
DID_NOT_BUILD = Phrase("did-not-build", "did not build: it %(fault)s")
DID_NOT_START = Phrase("did-not-start", "did not start: it %(fault)s")
NOT_DESCRIBED = Phrase("not-described", "answered Describe with the gRPC status %(status)s")
BAD_MANIFEST = Phrase("bad-manifest", "has a mistake in its bot.toml")
UNKNOWN_RUNTIME = Phrase(
    "unknown-runtime", "names a runtime that is not here: choose from %(runtimes)s"
)
LINES_ONLY = Phrase(
    "lines-only", "speaks gRPC, but the runtime %(runtime)s has no socat to carry it: use lines"
)
MISSING_PACKAGE = Phrase(
    "missing-package",
    "needs a package that is neither in its folder nor in the runtime %(runtime)s, which holds: "
    "%(holds)s",
)
_OF_UPLOADS = (
    *(EXITED, OUT_OF_MEMORY, TOO_MANY_PROCESSES, TMP_FULL, FOLDER_FULL, TOO_MUCH_OUTPUT),
    *(HUNG_UP, BROKE_LINES, DID_NOT_BUILD, DID_NOT_START),
    *(BAD_MANIFEST, UNKNOWN_RUNTIME, LINES_ONLY, MISSING_PACKAGE),
)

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
    **{phrase.code: FaultKind.ERROR for phrase in _OF_UPLOADS},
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
