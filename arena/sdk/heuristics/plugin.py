"""Greed in a plug-in's game: what its rules say of a move, or else the points that it gains."""

from functools import lru_cache
from random import Random

from arena.games.cards import Cards
from arena.games.plugin.moves import Move
from arena.games.plugin.snapshot import Snapshot
from arena.games.plugin.state import State, sample
from arena.games.plugin.view import View


def merit(view: View, move: Move) -> float:
    if (said := view.thawed().merit(move)) is not None:
        return said
    return _lead(_guess(view).play(move, _shuffle), view.seat) - advantage(view)


def advantage(view: View) -> float:
    return _lead(view, view.seat)


@lru_cache(1)
def _guess(view: View) -> State:
    """Always the same for one view, so that greedy's play follows from its seed."""
    return sample(view, Random(0))


def _shuffle(cards: Cards, round_number: int, reshuffle: int) -> Cards:
    return tuple(Random(reshuffle).sample(cards, len(cards)))


def _lead(position: Snapshot, seat: int) -> float:
    rivals = list(position.scores)
    lead = rivals.pop(position.seating.side_of(seat)) - sum(rivals) / len(rivals)
    return -lead if position.rules.fewest_wins else lead
