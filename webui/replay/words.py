"""The words that the scripts show, whatever the game."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from arena.games.game import Game, Move

SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))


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
        "copied": _("Link copied"),
        "legalMoves": _("Legal moves: {count}"),
        "someLegalMoves": _("Legal moves: the {count} listed, of more"),
        "answeredIn": _("answered in {time}"),
        "allowed": _("Allowed {time} a decision"),
        "allowedThenLess": _("Allowed {time} a decision, or a tenth once its match time was spent"),
        "noMove": _("gave no valid move"),
        "notAsked": _("Nothing to decide here."),
        "nextDecision": _("Its next decision"),
        "downloadDecision": _("Download this decision"),
        "ownersOnly": _("Only its owners see these."),
        "mistake": _("A mistake: {better} was better, by {loss} of the chances of winning."),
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


def spelt(card: str, words: dict[str, str]) -> str:
    """`TD` as 10♦, and `KS` in French as R♠."""
    rank, suit = card[0], card[1]
    return words.get(f"index{rank}", rank.replace("T", "10")) + SYMBOLS[suit]


def pitch_of(game: Game[Move]) -> str:
    """The first paragraph of a plug-in's description."""
    first = game.description.partition("\n\n")[0]
    return "" if first.startswith("#") else " ".join(first.split())
