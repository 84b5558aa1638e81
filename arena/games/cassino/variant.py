"""The ways in which one game of the Cassino family may differ from another."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cached_property

from arena.games.cards import PACK, Card, Cards, in_order
from arena.games.cassino.dealing import Dealing
from arena.games.cassino.goal import Goal
from arena.games.cassino.scoring import Award, Sweeps
from arena.games.cassino.values import PICTURES_HAVE_NO_VALUE, Values
from arena.games.game import Seating


class Whose(StrEnum):
    """A build, to the player who moves."""

    OWN = "your own"
    PARTNERS = "your partner's"
    OPPONENTS = "an opponent's"


ANYONES = frozenset(Whose)


class When(Enum):
    NEVER = auto()
    BEFORE_THE_LAST_DEAL = auto()
    ALWAYS = auto()


@dataclass(frozen=True, kw_only=True)
class Building:
    highest: int
    may_join: frozenset[Whose] = ANYONES
    may_raise: frozenset[Whose] = frozenset()
    never_with: frozenset[Card] = frozenset()
    """Cards that build nothing when they are played from the hand."""
    one_of_each_value: bool = False
    one_for_each_owner: When = When.NEVER
    owner_may_not_trail: When = When.NEVER


@dataclass(frozen=True, kw_only=True)
class Duties:
    """What a player has no choice about."""

    take_own_rank: bool = False
    """A card may not trail while its rank lies loose, and when it takes, it takes all of those."""
    take_completely: bool = False
    """A take leaves no build and no further group of its value."""
    take_when_able: bool = False
    """A card that can take may not trail."""
    sweep_when_able: bool = False
    """Only for games with no builds, in which a card on the table has one value."""


def kings_first(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=lambda card: (-card.rank, card.suit)))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Variant:
    id: str
    name: str
    rules_version: int = 1
    seatings: tuple[Seating, ...]

    packs: int = 1
    dealing: Dealing
    never_dealt_to_table: frozenset[Card] = frozenset()
    set_aside_after_each_deal: frozenset[Card] = frozenset()

    values: Values
    building: Building | None
    duties: Duties = Duties()
    table_steps: bool = False
    """A turn is several decisions, which may build with the top cards of opponents' piles."""
    stacking: Callable[[Iterable[Card]], Cards] = in_order
    """The order in which captured cards go on the pile, under the card that took them."""

    last_capturer_clears_table: bool = False
    awards: tuple[Award, ...]
    goal: Goal

    @property
    def cards(self) -> Cards:
        return PACK * self.packs

    @cached_property
    def scores_sweeps(self) -> bool:
        return any(isinstance(award, Sweeps) for award in self.awards)

    @cached_property
    def is_plain(self) -> bool:
        """Whether its legal moves are those of plain Cassino, however it deals and scores."""
        rules = self.packs, self.values, self.building, self.duties, self.table_steps
        return rules == (1, PICTURES_HAVE_NO_VALUE, Building(highest=10), Duties(), False)

    def __repr__(self) -> str:
        return f"Variant(id={self.id!r})"
