"""The part of a game that decides which moves are legal."""

from dataclasses import dataclass
from typing import NamedTuple

from arena.games.cards import Cards
from arena.games.cassino.builds import Build
from arena.games.cassino.variant import Variant, When, Whose
from arena.games.game import Seating


class Turn(NamedTuple):
    """How far a turn of several decisions has got."""

    card_played: bool = False
    must_take: int = 0
    """The value of the opponent's build that has been added to, or 0."""


NEW_TURN = Turn()


# Not frozen, which would treble the cost of making one. Each caller gets its own, and what it
# shares with the state is immutable.
@dataclass(slots=True, unsafe_hash=True)
class Position:
    """One seat's hand, and the table in front of it."""

    variant: Variant
    seat: int
    hand: Cards
    loose: Cards
    """The cards of the table that are in no build, oldest first."""
    builds: tuple[Build, ...]
    seating: Seating
    piles: tuple[Cards, ...]
    """What each side has captured, the top card last. Every capture was made in plain sight."""
    stock_size: int
    turn: Turn

    @property
    def last_deal(self) -> bool:
        return self.stock_size == 0

    @property
    def pile_tops(self) -> Cards:
        """The cards on opponents' piles that may be built with."""
        if not self.variant.table_steps:
            return ()
        own = self.seating.side_of(self.seat)
        return tuple(pile[-1] for side, pile in enumerate(self.piles) if pile and side != own)

    def table_text(self) -> str:
        builds = (build.named_by(self.seat) for build in self.builds)
        return " ".join(map(str, (*builds, *self.loose)))

    def builds_of(self, value: int) -> list[Build]:
        return [build for build in self.builds if build.value == value]

    def own_builds(self) -> list[Build]:
        return [build for build in self.builds if build.owner == self.seat]

    def whose(self, build: Build) -> Whose:
        if build.owner == self.seat:
            return Whose.OWN
        partner = self.seating.side_of(build.owner) == self.seating.side_of(self.seat)
        return Whose.PARTNERS if partner else Whose.OPPONENTS

    def is_now(self, when: When) -> bool:
        return when is When.ALWAYS or (when is When.BEFORE_THE_LAST_DEAL and not self.last_deal)
