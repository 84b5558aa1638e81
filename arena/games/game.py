"""What every game offers to the referee.

A `State` is the whole truth and never leaves the server. A `View` is what one seat knows. Moves
are listed and judged by the view, so neither a list nor an error message can betray a hidden card.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar

from arena.games.cards import Cards

MoveT = TypeVar("MoveT")
Move = Any
"""A move of whichever game is being played. Its `str()` is the game's notation."""

Played = Sequence[tuple[int, MoveT]]
"""Moves, each after the seat that made it."""

Held = Mapping[int, Cards]
"""Cards that some seats are taken to hold."""
NOTHING_HELD: Held = {}
Sources = dict[str, list[int]]

T = TypeVar("T")

MAX_MOVES = 256
"""The most that a decision lists."""
MAX_STEPS = 10_000
"""In one game. Our longest is Crapaud's: 40 rounds of 20 turns for six seats, in two steps each."""


@dataclass(frozen=True, slots=True)
class Seating:
    """How many seats there are, and who plays with whom."""

    seats: int
    teams: bool = False

    @property
    def sides(self) -> int:
        return 2 if self.teams else self.seats

    def side_of(self, seat: int) -> int:
        """Partners sit opposite each other."""
        return seat % (2 if self.teams else self.seats)

    def seats_from(self, first: int) -> list[int]:
        """Every seat once, in order of play."""
        return [(first + offset) % self.seats for offset in range(self.seats)]


class LegalMoves(NamedTuple, Generic[MoveT]):
    moves: tuple[MoveT, ...]
    complete: bool = True
    """False when there were too many to list. A legal move is accepted, listed or not."""
    automatic: bool = False
    """True when the rules have the referee play the only move without asking."""


class Result(NamedTuple):
    """A score and a place for each side. Equal sides share a place: 1, 1, 3."""

    scores: tuple[int, ...]
    places: tuple[int, ...]


class Shuffle(Protocol):
    """A game's only source of chance."""

    def __call__(self, cards: Cards, round_number: int, reshuffle: int) -> Cards:
        """`cards` in a new order, top card first. A round's first shuffle is reshuffle 0."""


class View(Protocol[MoveT]):
    """All that one seat would know with a perfect memory. Its `str()` is a readable position."""

    family: ClassVar[str]

    @property
    def seat(self) -> int: ...

    @property
    def hand(self) -> Cards: ...

    def table_text(self) -> str:
        """The cards on offer in the middle, in the game's notation."""

    def legal_moves(self) -> LegalMoves[MoveT]:
        """The seat's moves, when it is its turn."""

    def judge(self, move: MoveT) -> MoveT:
        """`move` as it should be recorded. Raises `IllegalMoveError`, saying why, if forbidden."""

    def as_told(self, played: Played[MoveT]) -> Played[MoveT]:
        """What this seat learns of these moves."""


class State(Protocol[MoveT]):
    """An immutable position."""

    @property
    def to_play(self) -> int | None:
        """The seat that must decide, or None once the game is over."""

    def view(self, seat: int) -> View[MoveT]: ...

    def moves(self) -> list[MoveT]:
        """A new list of what the seat to play's view would list, made more cheaply; or empty."""

    def play(self, move: MoveT, shuffle: Shuffle) -> Self:
        """The position after `move`, which is not judged: old logs outlive corrected rules."""

    def result(self) -> Result:
        """How the sides stand: the result of the game, once it is over."""


class Game(Protocol[MoveT]):
    """One set of rules."""

    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def family(self) -> str:
        """Games of one family share their types of view and move, and the code for those."""

    @property
    def description(self) -> str:
        """A plug-in's rules in Markdown. Ours have pages of their own."""

    @property
    def rules_version(self) -> int:
        """Raised whenever a correction changes what is legal or what scores."""

    @property
    def seatings(self) -> tuple[Seating, ...]: ...

    def start(self, seating: Seating, shuffle: Shuffle) -> State[MoveT]: ...

    def sample(self, view: Any, chance: Random, held: Held = NOTHING_HELD) -> State[MoveT]:
        """A state that would give `view` to the seat to play, with the hidden cards guessed.

        If the cards that are `held` cannot be there, it raises `ValueError`, or gives another view.
        """

    def points_by_source(self, states: Sequence[Any], moves: Sequence[MoveT]) -> Sources:
        """Where each side's score came from, in the game that went through `states`."""

    def parse_move(self, text: str) -> MoveT:
        """The inverse of `str(move)`. Raises `NotationError`."""


def places_by(merits: Sequence[int] | Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    """Each side's place, the greatest merit first."""
    best_first = sorted(merits, reverse=True)
    return tuple(best_first.index(merit) + 1 for merit in merits)


def share_beaten(places: Sequence[int], side: int) -> float:
    """The share of its rivals that `side` finished ahead of. One that is level counts half."""
    ahead = sum(places[side] < place for place in places)
    return (ahead + (places.count(places[side]) - 1) / 2) / (len(places) - 1)


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)
