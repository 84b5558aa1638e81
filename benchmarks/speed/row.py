"""One line of the report."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Row:
    work: str
    samples: Sequence[float]
    """One for each repetition. A ratio's two halves are measured one right after the other."""
    detail: str = ""
    """The figures behind the ratio."""
    at_least: float | None = None
    at_most: float | None = None
    unit: str = "×"

    @property
    def holds(self) -> bool:
        value = median(self.samples)
        too_low = self.at_least is not None and value < self.at_least
        too_high = self.at_most is not None and value > self.at_most
        return not (too_low or too_high)

    def __str__(self) -> str:
        figure = _rounded(median(self.samples)) + self.unit
        if len(self.samples) > 1:
            figure += f" ({_rounded(min(self.samples))} to {_rounded(max(self.samples))})"
        bounds = [("≥", self.at_least), ("≤", self.at_most)]
        target = " ".join(f"{sign} {n:g}{self.unit}" for sign, n in bounds if n is not None)
        verdict = "" if self.holds else " MISSED"
        return f"| {self.work} | {figure} | {target}{verdict} | {self.detail} |"


def _rounded(value: float) -> str:
    return f"{value:.3g}" if value < 100 else f"{value:,.0f}"
