"""A plug-in's game by hand."""

from typing import cast

from arena.games.plugin.moves import Move
from arena.games.plugin.view import View
from arena.games.plugin.zones import Lying
from webui.play.families import Offer
from webui.replay.plugin import with_cards
from webui.replay.schema import Place, Table


def table_seen_by(seat: int, table: Table) -> Table:
    """Of a zone that lies face down, the table holds only the size."""
    seen = dict(table)
    for number, place in enumerate(cast("list[Place]", table["places"])):
        if place["kind"] == Lying.HAND and seat not in place["seats"]:
            size = len(str(table[place["key"]]).split())
            seen[place["key"]] = " ".join(f"?{number}.{each}" for each in range(size))
    return seen


def offer(view: View, move: Move) -> Offer:
    in_sight = {
        card
        for slot, cards in view.zones()
        for card in (cards[-1:] if slot.field.lying is Lying.PILE else cards)
    }
    picks = [
        f"hand:{card}" if card in view.hand else str(card)
        for card in move.cards
        if card in in_sight
    ]
    return Offer(move=move, say=with_cards(move[:1].upper() + move[1:]), picks=picks)
