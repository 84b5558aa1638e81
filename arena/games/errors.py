"""What cannot be read, and what can be read but not played."""

import traceback
from pathlib import Path

from arena.errors import InputError
from arena.messages import Message, Phrase, Value

_LONGEST_NOTATION = 120
"""A bot may name a build of a thousand cards, and the objection goes into the log."""


class NotationError(InputError):
    """Text that is not a card, a move or a position."""


class IllegalMoveError(InputError):
    """A well-formed move that the rules forbid here."""


class RulesError(InputError):
    """A plug-in's rules have done what no game may."""


def described(error: BaseException) -> str:
    """An error in a plug-in, with the last line of its own code that led there."""
    not_its_own = Path(__file__).parents[1], Path(traceback.__file__).parent
    places = [
        f" ({file.name}, line {frame.lineno}, in {frame.name})"
        for frame in traceback.extract_tb(error.__traceback__)
        if (file := Path(frame.filename)).is_absolute()
        and not file.is_relative_to(not_its_own[0])
        and (not file.is_relative_to(not_its_own[1]) or "site-packages" in file.parts)
    ]
    what = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    return what + "".join(places[-1:])


class Objection:
    """Why a move is illegal, not yet in words: a lister only asks whether there is one."""

    __slots__ = ("_phrase", "_things")

    def __init__(self, phrase: Phrase, **things: object) -> None:
        self._phrase, self._things = phrase, things

    def message(self) -> Message:
        return self._phrase(**{gap: _written(thing) for gap, thing in self._things.items()})


def illegal(phrase: Phrase, **things: object) -> IllegalMoveError:
    return IllegalMoveError(Objection(phrase, **things).message())


def _written(thing: object) -> Value:
    """Cards, builds and moves go in their notation. A card is an `int` too, but no number."""
    if isinstance(thing, Objection):
        return thing.message()
    if isinstance(thing, Message) or type(thing) is int:
        return thing
    text = str(thing)
    return text if len(text) <= _LONGEST_NOTATION else f"{text[:_LONGEST_NOTATION]}..."
