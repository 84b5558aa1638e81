"""Results in the form that the fit reads."""

from collections.abc import Hashable, Sequence
from itertools import combinations
from typing import NamedTuple

Side = tuple[Hashable, ...]
"""Whatever names the bots that play together. Their strengths are averaged."""


class Comparison(NamedTuple):
    """How one side fared against another. Both numbers are weighted."""

    first: Side
    second: Side
    points: float
    """The first side's: 1 for each game finished ahead, ½ for each finished level."""
    games: float


Block = Sequence[Comparison]
"""One match. Its games share their faults, so they are not independent."""


def block_of(
    bots: Sequence[Hashable | None], points: Sequence[Sequence[float]], games: int
) -> Block:
    """From a match's pairwise totals, `points[i][j]` being i's against j. None was absent.

    A game among k sides present holds k − 1 comparisons for each, which together weigh as one.
    """
    present = [(i, bot) for i, bot in enumerate(bots) if bot is not None]
    if len(present) < 2:
        return []
    weight = 1 / (len(present) - 1)
    return [
        Comparison((first,), (second,), points[i][j] * weight, games * weight)
        for (i, first), (j, second) in combinations(present, 2)
    ]
