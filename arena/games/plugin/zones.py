"""What a position is made of: zones, where cards lie, and counters.

As with `dataclasses.field`, each function is typed as the value that a position will hold.
"""

from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import Any, Literal, TypeVar, cast, overload

from arena.games.cards import Card
from arena.games.errors import RulesError
from arena.games.game import Seating

Each = Literal["seat", "side"]
Value = int | str | None
T = TypeVar("T", int, str)


class Hidden(Enum):
    """In a view, it stands for each card that the seat cannot see."""

    CARD = "??"

    def __repr__(self) -> str:
        return self.value

    __str__ = __repr__

    @property
    def rank(self) -> int:
        raise RulesError("this card is hidden from the seat: read only cards that it can see")

    suit = is_red = is_picture = rank


HIDDEN: Any = Hidden.CARD


class Lying(StrEnum):
    HAND = "hand"
    FACE_UP = "face up"
    PILE = "pile"
    FACE_DOWN = "face down"


@dataclass(frozen=True)
class Field:
    each: Each | None

    def __post_init__(self) -> None:
        if self.each not in (None, "seat", "side"):
            raise RulesError(f'each={self.each!r} means nothing: write "seat" or "side"')

    def owners(self, seating: Seating) -> list[int | None]:
        if self.each is None:
            return [None]
        return [*range(seating.seats if self.each == "seat" else seating.sides)]

    def owner_for(self, seat: int, seating: Seating) -> int | None:
        """Which of them is that seat's."""
        return {None: None, "seat": seat, "side": seating.side_of(seat)}[self.each]


@dataclass(frozen=True)
class Zone(Field):
    lying: Lying


@dataclass(frozen=True)
class Counter(Field):
    start: Value
    shown: bool
    secret: bool

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.start, Value):
            raise RulesError(
                f"a counter cannot start as {self.start!r}: give a number, a text or None, and for "
                'a list of those add each="seat"'
            )
        if self.secret and not self.each:
            raise RulesError('a secret counter needs an owner: add each="seat"')


def hand(each: Each = "seat") -> list[list[Card]]:
    """Cards that only their owner sees."""
    return cast("list[list[Card]]", Zone(each, Lying.HAND))


@overload
def face_up() -> list[Card]: ...
@overload
def face_up(each: Each) -> list[list[Card]]: ...
def face_up(each: Each | None = None) -> Any:
    """Cards that are spread out for all to see."""
    return Zone(each, Lying.FACE_UP)


@overload
def pile() -> list[Card]: ...
@overload
def pile(each: Each) -> list[list[Card]]: ...
def pile(each: Each | None = None) -> Any:
    """Cards that everybody has seen, in a stack with the last on top."""
    return Zone(each, Lying.PILE)


@overload
def face_down() -> list[Card]: ...
@overload
def face_down(each: Each) -> list[list[Card]]: ...
def face_down(each: Each | None = None) -> Any:
    """Cards that nobody sees."""
    return Zone(each, Lying.FACE_DOWN)


@overload
def counter(start: T, *, shown: bool = True) -> T: ...
@overload
def counter(start: T, *, each: Each, shown: bool = True, secret: bool = False) -> list[T]: ...
@overload
def counter(
    start: None, *, each: Each | None = None, shown: bool = True, secret: bool = False
) -> Any: ...
def counter(
    start: Value, *, each: Each | None = None, shown: bool = True, secret: bool = False
) -> Any:
    """A number, a short text or None. Every bot is sent it, unless it is its owner's `secret`."""
    return Counter(each, start, shown and not secret, secret)
