"""Crapaud by hand."""

from django.utils.translation import gettext as _

from arena.games.crapaud.moves import Move, Verb
from arena.games.crapaud.toad import is_toad
from arena.games.crapaud.view import View
from webui.play.families import Offer
from webui.play.redaction import with_hands_hidden
from webui.replay.schema import Table
from webui.replay.sentences import card

_PUBLIC = {"stock", "faceUp", "discards", "reshuffled", "passes", "pot", "known", "lives", "role"}


def table_seen_by(seat: int, table: Table) -> Table:
    return with_hands_hidden(seat, table, _PUBLIC)


def offer(view: View, move: Move) -> Offer:
    if move.verb is Verb.TAKE_NOTHING:
        return Offer(move=str(move), say=_("Take nothing"), picks=[])
    if move.verb is Verb.TAKE_STOCK:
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
