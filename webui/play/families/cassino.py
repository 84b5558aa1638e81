"""Cassino by hand."""

from django.utils.translation import gettext as _

from arena.games.cassino.moves import Move, Verb
from arena.games.cassino.view import View
from webui.play.families import Offer
from webui.play.redaction import with_hands_hidden
from webui.replay.cassino_sentences import groups_of
from webui.replay.schema import Table
from webui.replay.sentences import card

_PUBLIC = {
    *("stock", "loose", "builds", "capture", "aside", "shuffledBack", "count"),
    *("openPiles", "pile", "tally", "sweeps", "points", "pending"),
}


def table_seen_by(seat: int, table: Table) -> Table:
    return with_hands_hidden(seat, table, _PUBLIC)


def offer(view: View, move: Move) -> Offer:
    parts = {
        "card": card(move.card) if move.card else "",
        "groups": groups_of(move),
        "value": move.value,
    }
    played = [f"hand:{move.card}"] if move.card else []
    picks = [*played, *map(str, move.table_cards)]
    return Offer(move=str(move), say=_action(move) % parts, picks=picks)


def _action(move: Move) -> str:
    if move.verb is Verb.END_TURN:
        return _("End the turn")
    if move.verb is Verb.TRAIL:
        return _("Trail %(card)s")
    if move.verb is Verb.TAKE:
        return _("Take %(groups)s with %(card)s")
    if move.raised and move.groups:
        return _("Raise to %(value)d with %(card)s, and add %(groups)s")
    if move.raised:
        return _("Raise to %(value)d with %(card)s")
    if move.builds:
        return _("Add %(groups)s to the build of %(value)d")
    return _("Build %(value)d: %(groups)s")
