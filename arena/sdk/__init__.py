"""What a bot's author imports. Public.

A bot is a file with one function, and needs no import at all:

    def decide(decision):
        return decision.moves[0]
"""

from arena.games.cards import PACK, Card, parse_card, parse_cards
from arena.games.cassino.moves import Move as CassinoMove
from arena.games.cassino.view import View as CassinoView
from arena.games.crapaud.moves import Move as CrapaudMove
from arena.games.crapaud.view import View as CrapaudView
from arena.sdk.decision import Decision
from arena.sdk.heuristics import advantage, merit
from arena.sdk.world import World

__all__ = [
    "PACK",
    "Card",
    "CassinoMove",
    "CassinoView",
    "CrapaudMove",
    "CrapaudView",
    "Decision",
    "World",
    "advantage",
    "merit",
    "parse_card",
    "parse_cards",
]
