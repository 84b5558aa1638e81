"""Cassino's moves."""

from dataclasses import dataclass, fields
from enum import StrEnum

from arena.games.cards import PACK, Card, Cards, in_order, without
from arena.games.cassino.builds import Group, NamedBuild, spell_group


class Verb(StrEnum):
    TRAIL = "trail"
    TAKE = "take"
    BUILD = "build"
    END_TURN = "end turn"


# For the code that runs at every move: in Python 3.11, an enum is slow to look its members up.
TRAIL, TAKE, BUILD = Verb.TRAIL, Verb.TAKE, Verb.BUILD


@dataclass(frozen=True, slots=True, eq=False)
class Move:
    """Two moves that do the same with the same cards are equal, however they group them."""

    verb: Verb
    card: Card | None = None
    """The card played from the hand. None for a table step, which builds, and for `end turn`."""
    groups: tuple[Group, ...] = ()
    """The loose cards taken or built. In a build that raises nothing, one holds the played card."""
    builds: tuple[NamedBuild, ...] = ()
    """The builds taken, or the one that is joined."""
    value: int = 0
    """The value built; 0 unless the move builds."""
    raised: NamedBuild | None = None
    """The build that the played card lifts to `value`."""

    @property
    def loose_cards(self) -> Cards:
        """The single cards that the move lifts from the table, or from the tops of piles."""
        cards: Cards = sum(self.groups, ())
        if self.verb is BUILD and self.card and not self.raised and self.card in cards:
            return without(cards, self.card)
        return cards

    @property
    def lifted_builds(self) -> tuple[NamedBuild, ...]:
        """The builds taken, joined or raised."""
        return (self.raised, *self.builds) if self.raised else self.builds

    @property
    def table_cards(self) -> Cards:
        """Every card that the move touches but the one played, those in builds included."""
        cards = self.loose_cards
        for build in self.lifted_builds:
            cards += build.cards
        return in_order(cards)

    def _identity(self) -> tuple[Verb, Card | None, int, Cards]:
        return self.verb, self.card, self.value, self.table_cards

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Move) and self._identity() == other._identity())

    def __hash__(self) -> int:
        return hash(self._identity())

    def __str__(self) -> str:
        groups, builds = map(spell_group, self.groups), map(str, self.builds)
        action = f"build {self.value}" if self.verb is Verb.BUILD else str(self.verb)
        if self.card is None:
            parts = [*builds, *groups]
        else:
            action += f" with {self.card}" if self.verb is Verb.BUILD else f" {self.card}"
            parts = [*([f"{self.card}+{self.raised}"] if self.raised else []), *groups, *builds]
        return f"{action}: {', '.join(parts)}" if parts else action


_set_verb, _set_card, _set_groups, _set_builds, _set_value, _set_raised = (
    getattr(Move, field.name).__set__ for field in fields(Move)
)


def new_move(
    verb: Verb,
    card: Card | None,
    groups: tuple[Group, ...],
    builds: tuple[NamedBuild, ...] = (),
    value: int = 0,
    raised: NamedBuild | None = None,
) -> Move:
    """`Move(...)` for the listers. A frozen class's constructor looks each slot up by name."""
    move = object.__new__(Move)
    _set_verb(move, verb)
    _set_card(move, card)
    _set_groups(move, groups)
    _set_builds(move, builds)
    _set_value(move, value)
    _set_raised(move, raised)
    return move


END_TURN = Move(Verb.END_TURN)
TRAILS = {card: Move(TRAIL, card) for card in PACK}
