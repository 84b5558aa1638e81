"""The move that looks best right now, with no thought for the reply."""

import random
from collections.abc import Sequence

from arena.games.game import Move, View
from arena.sdk import Decision, merit


def best_moves(view: View[Move], moves: Sequence[Move]) -> list[Move]:
    merits = [merit(view, move) for move in moves]
    best = max(merits)
    return [move for move, its_merit in zip(moves, merits, strict=True) if its_merit == best]


def decide(decision: Decision) -> object:
    return random.choice(best_moves(decision.view, decision.moves))


def decide_repeatably(decision: Decision, chance: random.Random) -> object:
    return stand_in(decision.view, decision.moves, chance)


def stand_in(view: View[Move], moves: Sequence[Move], chance: random.Random) -> Move:
    """The same play from a seeded generator, for the referee."""
    return chance.choice(best_moves(view, moves))
