"""The class that a game's designer extends."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Protocol

from arena.games.cards import PACK, Card, without
from arena.games.errors import RulesError
from arena.games.game import Seating
from arena.games.plugin.moves import Move
from arena.games.plugin.zones import HIDDEN, Counter, Field, Zone

BUILT_IN = ("seats", "sides", "teams", "round", "to_play", "scores", "is_over")


class Dealer(Protocol):
    """What the referee does for the rules."""

    def shuffle(self, cards: Iterable[Card], round_number: int) -> Iterable[Card]: ...

    def announce(self, position: "Rules", text: str, seat: int | None, highlight: bool) -> None: ...


class _Rehearsal:
    @cached_property
    def _chance(self) -> Random:
        return Random(0)

    def shuffle(self, cards: Iterable[Card], round_number: int) -> Iterable[Card]:
        pack = list(cards)
        return self._chance.sample(pack, len(pack))

    def announce(self, position: "Rules", text: str, seat: int | None, highlight: bool) -> None:
        """Nobody is watching."""


class Rules(ABC):
    """A subclass is a game, and its docstring is the page of rules. An instance is a position.

    The platform calls each method on a copy of its own, so a method may change `self` freely.
    """

    id: ClassVar[str]
    name: ClassVar[str]
    seatings: ClassVar[Sequence[Seating]] = (Seating(2),)
    rules_version: ClassVar[int] = 1
    fewest_wins: ClassVar[bool] = False
    secret_moves: ClassVar[Sequence[str]] = ()
    """The verbs of the moves whose cards the other seats are not told."""

    _fields: ClassVar[dict[str, Field]] = {}

    def __init_subclass__(cls) -> None:
        declared = {name: each for name, each in vars(cls).items() if isinstance(each, Field)}
        for name in declared:
            if name in (*BUILT_IN, "id", "name") or hasattr(Rules, name):
                raise RulesError(f"{cls.__name__}.{name} is a name of Rules: choose another")
        cls._fields = cls._fields | declared

    def __init__(self, seating: Seating, dealer: Dealer | None = None) -> None:
        """An empty table. With no `dealer`, as in a test, its shuffles are always the same."""
        self._seating, self._dealer = seating, dealer or _Rehearsal()
        self.seats, self.sides, self.teams = seating.seats, seating.sides, seating.teams
        self.round = 1
        self.to_play = 0
        self.scores = [0] * seating.sides
        self.is_over = False
        self._reset(Field)

    @property
    def pack(self) -> Sequence[Card]:
        """Every card of the game. Each is always in one of its zones."""
        return PACK

    @abstractmethod
    def deal(self) -> None:
        """Start a round: fill the zones, which are empty, and say who is `to_play`."""

    @abstractmethod
    def moves(self) -> Iterable[str]:
        """The legal moves of the seat `to_play`. Cards that it cannot see are hidden here."""

    @abstractmethod
    def play(self, move: Move) -> None:
        """Make one of those moves, and say who is `to_play` next."""

    def merit(self, move: Move) -> float | None:
        """How good `move` looks to the seat `to_play`, or None for the points that it gains."""
        return None

    def guess(self, chance: Random) -> None:
        """Put an unseen card in the place of each hidden one, for a bot that searches."""
        zones = [
            cards
            for name, field in self._fields.items()
            if isinstance(field, Zone)
            for cards in (getattr(self, name) if field.each else [getattr(self, name)])
        ]
        seen = (card for cards in zones for card in cards if card is not HIDDEN)
        unseen = list(without(tuple(self.pack), *seen))
        chance.shuffle(unseen)
        for cards in zones:
            cards[:] = [unseen.pop() if card is HIDDEN else card for card in cards]

    def side_of(self, seat: int) -> int:
        return self._seating.side_of(seat)

    def seat_after(self, seat: int) -> int:
        return (seat + 1) % self.seats

    def shuffle(self, cards: Iterable[Card]) -> list[Card]:
        """The game's only source of chance."""
        return list(self._dealer.shuffle(cards, self.round))

    def announce(self, text: str, seat: int | None = None, *, highlight: bool = False) -> None:
        """Have the replay stop at the table as it is now, with `text` after the seat's name."""
        self._dealer.announce(self, text, seat, highlight)

    def next_round(self) -> None:
        """Empty every zone, and `deal` again. Counters keep their values."""
        self.round += 1
        self._reset(Zone)
        self.deal()

    def end_game(self) -> None:
        self.is_over = True

    def _reset(self, kind: type[Field]) -> None:
        for name, field in self._fields.items():
            if isinstance(field, kind):
                start: Any = field.start if isinstance(field, Counter) else []
                values = [copy(start) for _ in field.owners(self._seating)]
                setattr(self, name, values if field.each else values[0])
