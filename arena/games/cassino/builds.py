"""Builds, as they stand on the table and as a move names them."""

from dataclasses import dataclass
from itertools import chain

from arena.games.cards import Cards, in_order

Group = Cards
"""Cards that count together: they add up to the value being taken or built."""


def spell_group(group: Group) -> str:
    return "+".join(map(str, group))


@dataclass(frozen=True, slots=True)
class _Stack:
    value: int
    groups: tuple[Group, ...]

    @property
    def cards(self) -> Cards:
        return in_order(chain(*self.groups))


@dataclass(frozen=True, slots=True)
class NamedBuild(_Stack):
    """A build as one player speaks of it: `[8:5H+3C]`, or `[8*:5H+3C]` for their own."""

    own: bool = False

    def __str__(self) -> str:
        groups = ",".join(map(spell_group, self.groups))
        return f"[{self.value}{'*' if self.own else ''}:{groups}]"


@dataclass(frozen=True, slots=True)
class Build(_Stack):
    """A build on the table. One of several groups is a multiple build."""

    owner: int
    """The seat that last added to it."""

    def named_by(self, seat: int) -> NamedBuild:
        return NamedBuild(self.value, self.groups, self.owner == seat)

    def answers_to(self, name: NamedBuild) -> bool:
        return self.value == name.value and (self.groups == name.groups or self.cards == name.cards)
