"""Cassino's moves."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import chain

from arena.games.cards import Card, Cards, in_order, without
from arena.games.cassino.builds import Group, NamedBuild, spell_group


class Verb(StrEnum):
    TRAIL = "trail"
    TAKE = "take"
    BUILD = "build"


@dataclass(frozen=True, slots=True, eq=False)
class Move:
    """Two moves that do the same with the same cards are equal, however they group them."""

    verb: Verb
    card: Card
    """The card played from the hand."""
    groups: tuple[Group, ...] = ()
    """The loose cards taken or built. In a build, one group holds the played card."""
    builds: tuple[NamedBuild, ...] = ()
    """The builds taken, or the one that is joined."""
    value: int = 0
    """The value built; 0 unless the move builds."""

    @property
    def loose_cards(self) -> Cards:
        """The loose cards that the move lifts from the table."""
        cards = tuple(chain(*self.groups))
        played_among_them = self.verb is Verb.BUILD and self.card in cards
        return without(cards, self.card) if played_among_them else cards

    @property
    def table_cards(self) -> Cards:
        """Every card of the table that the move touches, those in builds included."""
        return in_order(chain(self.loose_cards, *(build.cards for build in self.builds)))

    def _identity(self) -> tuple[Verb, Card, int, Cards]:
        return self.verb, self.card, self.value, self.table_cards

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Move) and self._identity() == other._identity())

    def __hash__(self) -> int:
        return hash(self._identity())

    def __str__(self) -> str:
        action = f"build {self.value} with" if self.verb is Verb.BUILD else self.verb
        parts = ", ".join([*map(spell_group, self.groups), *map(str, self.builds)])
        return f"{action} {self.card}: {parts}" if parts else f"{action} {self.card}"
