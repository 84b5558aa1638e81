"""Quick guesses at what a move and a position are worth, for bots to build on."""

from arena.games.family import part_for
from arena.games.game import Move, View


def merit(view: View[Move], move: Move) -> float:
    """How good `move` looks, with no thought for the reply. Only the order means anything."""
    worth: float = part_for(__name__, view.family).merit(view, move)
    return worth


def advantage(view: View[Move]) -> float:
    """About how far the seat's side is ahead of its rivals' average, in points or lives."""
    lead: float = part_for(__name__, view.family).advantage(view)
    return lead
