"""Greed in Cassino: capture the most worth, else build towards it, else give the least away."""

from functools import cache

from arena.games.cards import PACK, Card
from arena.games.cassino.moves import Move, Verb
from arena.games.cassino.scoring import Award, Majority
from arena.games.cassino.variant import Variant
from arena.games.cassino.view import View

BUILD_SURVIVES = 0.4
"""A rough chance that its owner is the one who takes a build."""


def merit(view: View, move: Move) -> float:
    worth = _worths(view.variant)
    if move.verb is Verb.TRAIL:
        return -worth[move.card]
    at_stake = worth[move.card] + sum(worth[card] for card in move.table_cards)
    return at_stake if move.verb is Verb.TAKE else BUILD_SURVIVES * at_stake


@cache
def _worths(variant: Variant) -> dict[Card, float]:
    return {
        card: sum(_share(award) for award in variant.awards if card in award.cards) for card in PACK
    }


def _share(award: Award) -> float:
    """What one card brings. Half of a majority's cards are enough to win it."""
    return award.points / (len(award.cards) / 2 if isinstance(award, Majority) else 1)
