"""The geometry of the site's small SVG charts."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil, floor

from webui.leagues.models import RatingPoint, Standing

WIDTH, HEIGHT = 600, 160
LEFT, MARGIN = 44, 12


def _scaled(value: float, low: float, high: float, start: float, end: float) -> float:
    return round(start + (value - low) / (high - low) * (end - start), 1)


@dataclass(frozen=True)
class Bar:
    """Percentages of the width, on a scale that the whole table shares."""

    low: float
    rating: float
    high: float


def interval_bars(rows: Sequence[Standing]) -> list[Bar | None]:
    rated = [row for row in rows if row.games]
    least = min((row.low for row in rated), default=0)
    most = max((row.high for row in rated), default=1)
    return [
        Bar(*(_scaled(value, least, most, 3, 97) for value in (row.low, row.rating, row.high)))
        if row.games
        else None
        for row in rows
    ]


@dataclass(frozen=True)
class Curve:
    """One version. `line` and `band` are SVG points."""

    version: int
    x: float
    line: str
    band: str


@dataclass(frozen=True)
class Chart:
    curves: list[Curve]
    rulers: list[tuple[int, float]]
    """A rating, and its height."""


def history_chart(points: Sequence[RatingPoint]) -> Chart | None:
    """Points are evenly spaced: a rating moves with games, not with the calendar."""
    if len(points) < 2:
        return None
    least = floor(min(point.low for point in points) / 50) * 50
    most = ceil(max(point.high for point in points) / 50) * 50

    def x(position: int) -> float:
        return _scaled(position, 0, len(points) - 1, LEFT, WIDTH - MARGIN)

    def y(rating: float) -> float:
        return _scaled(rating, least, most, HEIGHT - MARGIN, MARGIN)

    curves = []
    for version, group in groupby(enumerate(points), key=lambda pair: pair[1].version.number):
        own = list(group)
        upper = [f"{x(i)},{y(point.high)}" for i, point in own]
        lower = [f"{x(i)},{y(point.low)}" for i, point in reversed(own)]
        line = [f"{x(i)},{y(point.rating)}" for i, point in own]
        curves.append(
            Curve(
                version,
                x(own[0][0]),
                " ".join(line * 2 if len(own) == 1 else line),
                " ".join(upper + lower),
            )
        )
    return Chart(curves, [(rating, y(rating)) for rating in (least, (least + most) // 2, most)])
