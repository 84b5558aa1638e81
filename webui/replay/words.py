"""The words that the scripts show, whatever the game."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext


def common_words() -> dict[str, str]:
    return {
        "play": pgettext("replay", "Play"),
        "pause": pgettext("replay", "Pause"),
        "stock": _("Stock"),
        "aCard": _("a card"),
        "hiddenCard": _("Hidden card"),
        "standIn": _("stand-in"),
        "forfeited": _("forfeited"),
        "team": _("Team {number}"),
        "stepOf": _("Step {step} of {steps}"),
        "legalMoves": _("Legal moves: {count}"),
        "someLegalMoves": _("Legal moves: the {count} listed, of more"),
        "answeredIn": _("answered in {time}"),
        "noMove": _("gave no valid move"),
        "notAsked": _("Nothing to decide here."),
        "nextDecision": _("Its next decision"),
        "downloadDecision": _("Download this decision"),
        "ownersOnly": _("Only its owners see these."),
        "cardName": _("{rank} of {suit}"),
        "suitC": _("clubs"),
        "suitD": _("diamonds"),
        "suitH": _("hearts"),
        "suitS": _("spades"),
        "rankA": _("ace"),
        "rankJ": _("jack"),
        "rankQ": _("queen"),
        "rankK": _("king"),
        "indexA": pgettext("corner of an ace", "A"),
        "indexJ": pgettext("corner of a jack", "J"),
        "indexQ": pgettext("corner of a queen", "Q"),
        "indexK": pgettext("corner of a king", "K"),
    }
