"""What a page of rules is made of. In its texts, `{8S}` is drawn as a card."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise as Text


@dataclass(frozen=True)
class Rule:
    text: Text
    ours: bool = False
    """A ruling: the sources are silent, disagree, or offer a choice."""


# `makemessages` knows these two by name, as it knows `_`.
def rule(text: str) -> Rule:
    return Rule(gettext_lazy(text))


def ruling(text: str) -> Rule:
    return Rule(gettext_lazy(text), ours=True)


@dataclass(frozen=True)
class Example:
    """A position and a move, in the rules' notation. The tests put each to the referee."""

    caption: Text
    hand: str
    table: str = ""
    move: str = ""
    """With none, the hand is claimed to be a toad."""
    tops: str = ""
    """The top cards of the opponents' piles."""
    holds: bool = True
    """Whether the move is legal, or the claim is true."""


@dataclass(frozen=True)
class Section:
    title: Text
    rules: list[Rule]
    examples: tuple[Example, ...] = ()


@dataclass(frozen=True)
class Rulebook:
    name: Text
    pitch: Text
    emblem: str
    """A few cards that stand for the game."""
    sections: list[Section]
