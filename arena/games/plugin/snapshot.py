"""A position as a value that never changes, to and from the lists that the rules work on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from arena.games.cards import Card, Cards, spell
from arena.games.errors import RulesError
from arena.games.game import Seating
from arena.games.plugin.rules import BUILT_IN, Dealer, Rules
from arena.games.plugin.zones import Counter, Field, Lying, Value, Zone

LARGEST = 2**31 - 1
LONGEST_TEXT = 40

F = TypeVar("F", bound=Field)


class Slot(NamedTuple, Generic[F]):
    """One zone or counter at one table: `hands` of seat 2, or the `stock`."""

    name: str
    owner: int | None
    field: F

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()

    def is_of(self, seat: int, seating: Seating) -> bool:
        return self.owner == self.field.owner_for(seat, seating)

    def __str__(self) -> str:
        return self.name if self.owner is None else f"{self.name}[{self.owner}]"


@cache
def slots(rules: type[Rules], seating: Seating, kind: type[F]) -> tuple[Slot[F], ...]:
    return tuple(
        Slot(name, owner, field)
        for name, field in rules._fields.items()
        if isinstance(field, kind)
        for owner in field.owners(seating)
    )


def is_seen(slot: Slot[Zone], seat: int, seating: Seating) -> bool:
    if slot.field.lying is Lying.HAND:
        return slot.is_of(seat, seating)
    return slot.field.lying is not Lying.FACE_DOWN


@dataclass(frozen=True)
class Snapshot:
    rules: type[Rules]
    seating: Seating
    to_play: int | None
    round: int
    scores: tuple[int, ...]
    _cards: tuple[Cards, ...]
    _values: tuple[Value, ...]

    def zones(self) -> Iterator[tuple[Slot[Zone], Cards]]:
        return zip(slots(self.rules, self.seating, Zone), self._cards, strict=True)

    def counters(self) -> Iterator[tuple[Slot[Counter], Value]]:
        return zip(slots(self.rules, self.seating, Counter), self._values, strict=True)

    def thawed(self, dealer: Dealer | None = None) -> Rules:
        position = self.rules(self.seating, dealer)
        position.round, position.scores = self.round, list(self.scores)
        position.to_play, position.is_over = self.to_play or 0, self.to_play is None
        for zone, cards in self.zones():
            _put(position, zone, list(cards))
        for counter, value in self.counters():
            _put(position, counter, value)
        return position

    def __str__(self) -> str:
        turn = "the game is over" if self.to_play is None else f"seat {self.to_play} to play"
        lines = [f"Round {self.round}, {turn}; scores: {' '.join(map(str, self.scores))}"]
        lines += (f"{slot}: {spell(cards) or '-'}" for slot, cards in self.zones())
        lines += (f"{slot}: {value!r}" for slot, value in self.counters())
        return "\n".join(lines)


def frozen(position: Rules) -> tuple[Any, ...]:
    """The fields of its `Snapshot`. Raises `RulesError` if it holds what a position cannot."""
    rules, seating = type(position), position._seating
    if stray := vars(position).keys() - {*rules._fields, *BUILT_IN, "_seating", "_dealer"}:
        raise RulesError(f"self.{min(stray)} would be forgotten: declare it as a zone or a counter")
    if not position.is_over and position.to_play not in range(seating.seats):
        raise RulesError(f"to_play is {position.to_play!r}: name a seat, or call end_game()")
    scores = _one_each("scores", position.scores, seating.sides)
    if not all(map(_is_a_number, scores)):
        raise RulesError(f"scores is {scores}: give each side a whole number")
    return (
        rules,
        seating,
        None if position.is_over else int(position.to_play),
        position.round,
        tuple(map(int, scores)),
        tuple([_cards(slot, _get(position, slot)) for slot in slots(rules, seating, Zone)]),
        tuple([_value(slot, _get(position, slot)) for slot in slots(rules, seating, Counter)]),
    )


def _put(position: Rules, slot: Slot[Any], content: object) -> None:
    if slot.owner is None:
        setattr(position, slot.name, content)
    else:
        getattr(position, slot.name)[slot.owner] = content


def _get(position: Rules, slot: Slot[Any]) -> Any:
    content = getattr(position, slot.name)
    if slot.owner is None:
        return content
    count = position.seats if slot.field.each == "seat" else position.sides
    return _one_each(slot.name, content, count)[slot.owner]


def _one_each(name: str, content: object, count: int) -> Sequence[Any]:
    if not isinstance(content, list | tuple) or len(content) != count:
        raise RulesError(f"{name} is {content!r}: at this table it must be a list of {count}")
    return content


def _cards(slot: Slot[Zone], cards: object) -> Cards:
    if not isinstance(cards, list | tuple) or not {Card}.issuperset(map(type, cards)):
        raise RulesError(f"{slot} is {cards!r}: a zone must be a list of cards")
    return tuple(cards)


def _value(slot: Slot[Counter], value: Any) -> Value:
    if _is_a_number(value):
        return int(value)
    if value is None or (isinstance(value, str) and len(value) <= LONGEST_TEXT):
        return value and str(value)
    raise RulesError(
        f"{slot} is {value!r}: a counter must be a whole number, None, or a text of up to "
        f"{LONGEST_TEXT} characters. Of a card, keep its rank, its suit or str(card)"
    )


def _is_a_number(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, Card) and abs(value) <= LARGEST
