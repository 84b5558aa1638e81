"""How often and how much. A classroom is one address, so an address is allowed a good deal."""

from datetime import timedelta

from django.conf import settings

from arena.messages import Phrase
from webui.guards.meters import ConcurrencyLimit, Rate

MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)

BODY_BYTES = 2**20
UPLOAD_BYTES = 16 * 2**20
CODE_BYTES = max(UPLOAD_BYTES, settings.UPLOAD_MB * 10**6 + BODY_BYTES)

_SIGN_INS = Phrase("too-many-sign-ins", "there have been too many sign-ins from here")
_SIGN_UPS = Phrase("too-many-sign-ups", "too many accounts have been made from here")
_RESETS = Phrase("too-many-resets", "too many links have been asked for from here")
_GAMES = Phrase("too-many-games", "too many games have been started from here")
_MAILS = Phrase("too-many-mails", "too many links have been asked for with that email address")
_PASSWORD_CHECKS = Phrase("too-many-password-checks", "you have tried that too often")
_SUBMISSIONS = Phrase("too-many-submissions", "you have submitted bots too often")
_TRIALS = Phrase("too-many-trials", "other endpoints are being checked")
_UPLOADS = Phrase("too-many-uploads", "you have uploaded too often")
_UPLOADS_AT_ONCE = Phrase("too-many-uploads-at-once", "your other uploads are being stored")
_CLASS_ZIPS = Phrase("too-many-class-zips", "another ZIP of submissions is being read")
_DOWNLOADS = Phrase("too-many-downloads", "you have downloaded whole leagues too often")
_EXPORTS = Phrase("too-many-exports", "other downloads are being prepared")
_CHALLENGES = Phrase("too-many-challenges", "this bot has made too many challenges")
_GAME_REQUESTS = Phrase("too-many-game-requests", "that is faster than anybody plays")
_THOUGHTS = Phrase(
    "too-many-thoughts", "the house bots have been asked to think too often from here"
)
_REVIEWS = Phrase("too-many-reviews", "you have asked for too many reviews")

# For each address.
SIGN_INS = Rate("sign-ins", 300, 10 * MINUTE, _SIGN_INS())
SIGN_UPS = Rate("sign-ups", settings.SIGN_UPS_PER_HOUR, HOUR, _SIGN_UPS())
RESETS = Rate("resets", 30, HOUR, _RESETS())
GAMES = Rate("games", 120, HOUR, _GAMES())
THOUGHTS = Rate("thoughts", 400, MINUTE, _THOUGHTS())

# For each mailbox, whether or not an account has it.
MAILS = Rate("mails", 3, HOUR, _MAILS())

# For each account.
PASSWORD_CHECKS = Rate("password checks", 10, 15 * MINUTE, _PASSWORD_CHECKS())
SUBMISSIONS = Rate("submissions", 30, 10 * MINUTE, _SUBMISSIONS())
TRIALS = ConcurrencyLimit(most=6, each=1, cause=_TRIALS())
UPLOADS = Rate("uploads", 30, HOUR, _UPLOADS())
UPLOADS_AT_ONCE = ConcurrencyLimit(most=100, each=2, cause=_UPLOADS_AT_ONCE())
REVIEWS = Rate("reviews", 10, HOUR, _REVIEWS())
CLASS_ZIPS = ConcurrencyLimit(most=2, each=1, cause=_CLASS_ZIPS())

# For each account, or else each address.
DOWNLOADS = Rate("downloads", 60, HOUR, _DOWNLOADS())
EXPORTS = ConcurrencyLimit(most=3, each=2, cause=_EXPORTS())

# For each bot.
CHALLENGES = Rate("challenges", 30, HOUR, _CHALLENGES())

# For each visitor's game.
GAME_REQUESTS = Rate("game requests", 120, MINUTE, _GAME_REQUESTS())
