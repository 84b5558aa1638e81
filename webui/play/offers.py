"""A legal move as a visitor meets it: the cards to pick, and the words on its button."""

from collections.abc import Callable
from typing import Any, NotRequired, TypedDict

from django.utils.translation import gettext as _

from arena.games.cassino import moves as cassino
from arena.games.cassino.view import View as CassinoView
from arena.games.crapaud import moves as crapaud
from arena.games.crapaud.toad import is_toad
from arena.games.crapaud.view import View as CrapaudView
from webui.replay.cassino_sentences import groups_of
from webui.replay.schema import Sentence
from webui.replay.sentences import card


class Offer(TypedDict):
    move: str
    """In the rules' notation."""
    say: Sentence
    picks: list[str]
    """`hand:8S` for a card of the hand, `8S` for one anywhere else, and `stock`."""
    atOnce: NotRequired[bool]
    """Picking it is playing it."""
    wins: NotRequired[bool]


def _cassino_offer(view: CassinoView, move: cassino.Move) -> Offer:
    parts = {
        "card": card(move.card) if move.card else "",
        "groups": groups_of(move),
        "value": move.value,
    }
    played = [f"hand:{move.card}"] if move.card else []
    picks = [*played, *map(str, move.table_cards)]
    return Offer(move=str(move), say=_cassino_action(move) % parts, picks=picks)


def _cassino_action(move: cassino.Move) -> str:
    if move.verb is cassino.Verb.END_TURN:
        return _("End the turn")
    if move.verb is cassino.Verb.TRAIL:
        return _("Trail %(card)s")
    if move.verb is cassino.Verb.TAKE:
        return _("Take %(groups)s with %(card)s")
    if move.raised and move.groups:
        return _("Raise to %(value)d with %(card)s, and add %(groups)s")
    if move.raised:
        return _("Raise to %(value)d with %(card)s")
    if move.builds:
        return _("Add %(groups)s to the build of %(value)d")
    return _("Build %(value)d: %(groups)s")


def _crapaud_offer(view: CrapaudView, move: crapaud.Move) -> Offer:
    if move.verb is crapaud.Verb.TAKE_NOTHING:
        return Offer(move=str(move), say=_("Take nothing"), picks=[])
    if move.verb is crapaud.Verb.TAKE_STOCK:
        return Offer(move=str(move), say=_("Draw from the stock"), picks=["stock"], atOnce=True)
    if not move.verb.ends_turn:
        taken = move.card or view.discards[-1]
        say = _("Take %(card)s") % {"card": card(taken)}
        return Offer(move=str(move), say=say, picks=[str(taken)], atOnce=True)
    say = _("Discard %(card)s") % {"card": card(move.card)} if move.card else _("Keep every card")
    offer = Offer(move=str(move), say=say, picks=[f"hand:{move.card}"] if move.card else [])
    if move.claim:
        offer["say"] = _("%(move)s, and cry “Coa Coa!”") % {"move": say}
        offer["wins"] = is_toad(view.hand_after(move))
    return offer


OFFERS: dict[str, Callable[[Any, Any], Offer]] = {
    "cassino": _cassino_offer,
    "crapaud": _crapaud_offer,
}
