"""What a game's designer imports. Public. docs/designer/first-game.md shows how."""

from arena.games.cards import PACK, Card, parse_card, parse_cards, spell
from arena.games.family import GameFamily
from arena.games.game import Seating
from arena.games.plugin.moves import Move
from arena.games.plugin.rules import Rules
from arena.games.plugin.zones import HIDDEN, counter, face_down, face_up, hand, pile

__all__ = [
    "HIDDEN",
    "PACK",
    "Card",
    "GameFamily",
    "Move",
    "Rules",
    "Seating",
    "counter",
    "face_down",
    "face_up",
    "hand",
    "parse_card",
    "parse_cards",
    "pile",
    "spell",
]
