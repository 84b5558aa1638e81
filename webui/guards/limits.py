"""How often and how much. A classroom is one address, so an address is allowed a good deal."""

from datetime import timedelta

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from webui.guards.meters import ConcurrencyLimit, Rate

MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)

BODY_BYTES = 2**20
UPLOAD_BYTES = 16 * 2**20

# For each address.
SIGN_INS = Rate("sign-ins", 300, 10 * MINUTE, _("there have been too many sign-ins from here"))
SIGN_UPS = Rate(
    "sign-ups", settings.SIGN_UPS_PER_HOUR, HOUR, _("too many accounts have been made from here")
)
RESETS = Rate("resets", 30, HOUR, _("too many links have been asked for from here"))
GAMES = Rate("games", 120, HOUR, _("too many games have been started from here"))

# For each mailbox, whether or not an account has it.
MAILS = Rate("mails", 3, HOUR, _("too many links have been asked for with that email address"))

# For each account.
PASSWORD_CHECKS = Rate("password checks", 10, 15 * MINUTE, _("you have tried that too often"))
SUBMISSIONS = Rate("submissions", 30, 10 * MINUTE, _("you have submitted bots too often"))
TRIALS = ConcurrencyLimit(most=6, each=1, cause=_("other endpoints are being checked"))

# For each account, or else each address.
DOWNLOADS = Rate("downloads", 60, HOUR, _("you have downloaded whole leagues too often"))
EXPORTS = ConcurrencyLimit(most=3, each=2, cause=_("other downloads are being prepared"))

# For each bot.
CHALLENGES = Rate("challenges", 30, HOUR, _("this bot has made too many challenges"))

# For each visitor's game.
GAME_REQUESTS = Rate("game requests", 120, MINUTE, _("that is faster than anybody plays"))
