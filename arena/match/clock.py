"""How much time a bot may take. All times are in seconds."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class TimeControl:
    move_time: float = 0.2
    """Allowed for each decision."""
    network_time: float = 0.3
    """Allowed on top, in each wave."""
    bank: float = 10.0
    """Pays for overruns, in the whole match."""
    match_time: float = 600.0
    """Once a bot has been charged this much, its move time drops to a tenth."""
    carry_over: bool = True
    """Whether unused move time joins the bank."""


class Terms(NamedTuple):
    """What a bot is told of its clock in one call."""

    allowed: float
    charged: float
    bank: float


class Clock:
    """One bot's time in one match."""

    def __init__(self, control: TimeControl) -> None:
        self.control = control
        self.charged = 0.0
        self.bank = control.bank

    def allowed(self, decisions: int) -> float:
        hurried = self.charged >= self.control.match_time
        return decisions * self.control.move_time / (10 if hurried else 1)

    def limit(self, decisions: int) -> float:
        """How long a wave may last before the bank is spent."""
        return self.allowed(decisions) + self.control.network_time + self.bank

    def terms(self, decisions: int, elapsed: float = 0.0) -> Terms:
        """What is left for a wave, of which earlier calls and tries have used `elapsed`."""
        return Terms(
            allowed=max(0.0, self.allowed(decisions) - elapsed),
            charged=self.charged + elapsed,
            bank=max(0.0, min(self.bank, self.limit(decisions) - elapsed)),
        )

    def charge(self, decisions: int, elapsed: float) -> None:
        unused, self.charged, self.bank = self.terms(decisions, elapsed)
        if self.control.carry_over:
            # Or a bot could save at the full rate all match long, and spend past its match time.
            most = self.control.bank + max(0.0, self.control.match_time - self.charged)
            self.bank = min(self.bank + unused, most)
