"""How sure a score against one opponent is."""

from math import ceil, sqrt

Z = 1.96
_PADDING = 2
"""So many deals won and as many lost are added, as Agresti and Coull do for a proportion."""


def score_interval(deals: int, total: float, squares: float) -> tuple[float, float]:
    """The 95% interval of a mean of scores from 0 to 1, from their sum and their squares' sum."""
    if not deals:
        return 0.0, 1.0
    count = deals + 2 * _PADDING
    mean = (total + _PADDING) / count
    margin = Z * sqrt(((squares + _PADDING) / count - mean**2) / count)
    return max(0.0, mean - margin), min(1.0, mean + margin)


def margin_after(games: int) -> float:
    """At most: it is narrower for a lopsided score, and mostly on the same deals."""
    return Z * sqrt(0.25 / games)


def games_for(margin: float) -> int:
    return ceil(round(0.25 * (Z / margin) ** 2, 6))
