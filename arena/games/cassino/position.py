"""The part of a game that decides which moves are legal."""

from dataclasses import dataclass

from arena.games.cards import Card, Cards, without
from arena.games.cassino.builds import Build, NamedBuild
from arena.games.cassino.variant import Variant


@dataclass(frozen=True, slots=True)
class Position:
    """One seat's hand, and the table in front of it."""

    variant: Variant
    seat: int
    hand: Cards
    loose: Cards
    """The cards of the table that are in no build, oldest first."""
    builds: tuple[Build, ...]

    def table_text(self) -> str:
        builds = (build.named_by(self.seat) for build in self.builds)
        return " ".join(map(str, (*builds, *self.loose)))

    def builds_of(self, value: int) -> list[NamedBuild]:
        return [build.named_by(self.seat) for build in self.builds if build.value == value]

    def values_kept(self, played: Card) -> set[int]:
        """The values still in the hand once `played` has left it."""
        values = self.variant.values
        return {values[card] for card in without(self.hand, played) if card in values}

    def guarded_only_by(self, card: Card) -> list[NamedBuild]:
        """The seat's own builds that would have no guard without `card`."""
        return [
            build.named_by(self.seat)
            for build in self.builds
            if build.owner == self.seat and build.value not in self.values_kept(card)
        ]
