"""Why a match is not simply queued, running or done; and the same for an upload."""

from arena.messages import Phrase

LEAGUE_CLOSED = Phrase("match-league-closed", "The league closed.")
SETTINGS_CHANGED = Phrase("match-settings-changed", "The league's settings changed.")
AWAITING_HOUSE = Phrase("match-awaiting-house", "Waiting for the house bots.")
AWAITING_GATEWAY = Phrase("match-awaiting-gateway", "Waiting for the gateway.")
AWAITING_RUNNER = Phrase("match-awaiting-runner", "Waiting for the runner of uploaded bots.")
AWAITING_BUILD = Phrase("match-awaiting-build", "Waiting for the upload of %(names)s to be tried.")
NO_RUNNER = Phrase("match-no-runner", "No runner of uploaded bots was working. Nothing is rated.")
AWAITING = Phrase("match-awaiting", "Waiting for %(names)s.")
WALKOVER = Phrase("match-walkover", "%(names)s did not play.")
NOT_RATED = Phrase("match-not-rated", "%(names)s could not play. Nothing is rated.")
OLD_RESULT_STANDS = Phrase(
    "match-old-result-stands", "%(names)s could not play. Match %(number)s still stands."
)
REPLACED = Phrase("match-replaced", "Match %(number)s has replaced it.")
UNDONE = Phrase("match-undone", "The ruling that led to it was undone.")
EXCUSED = Phrase("match-excused", "%(bots)s.")
HELD = Phrase("match-held", "We failed %(count)s times to play it.")
ATTEMPT_FAILED = Phrase(
    "match-attempt-failed", "We failed. Nobody is charged, and it is played again."
)
OVERLOADED = Phrase(
    "match-overloaded", "Our machine was overloaded. Nobody is charged, and it is played again."
)
WORKER_LOST = Phrase(
    "match-worker-lost", "Its worker stopped. Nobody is charged, and it is played again."
)

UPLOAD_FAILED = Phrase("upload-refused", "the bot %(fault)s")
UPLOAD_WAITS = Phrase("upload-waits", "we failed to build or try it, and will try again")
