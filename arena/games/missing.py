"""A game that was played here and is not installed now. Its results need no rules."""

from dataclasses import dataclass
from random import Random
from typing import Any, NoReturn

from arena.errors import InputError
from arena.games.game import NOTHING_HELD, Held, Seating, Shuffle
from arena.messages import Message, Phrase
from arena.text import quoted

_NEEDS_PLUGIN = Phrase(
    "game-needs-plugin", "the game %(game)s is not installed: install the plug-in %(package)s"
)
_NOT_INSTALLED = Phrase(
    "game-not-installed",
    "the game %(game)s is not installed: install its plug-in, or upgrade Card Arena",
)


@dataclass(frozen=True)
class MissingGame:
    id: str
    package: str = ""
    """What held it, if that is known."""

    family = description = ""
    rules_version = 0
    seatings = ()

    @property
    def name(self) -> str:
        return self.id

    @property
    def cure(self) -> Message:
        if self.package:
            return _NEEDS_PLUGIN(game=quoted(self.id), package=self.package)
        return _NOT_INSTALLED(game=quoted(self.id))

    def start(self, seating: Seating, shuffle: Shuffle) -> NoReturn:
        raise InputError(self.cure)

    def points_by_source(self, states: Any, moves: Any) -> NoReturn:
        raise InputError(self.cure)

    def sample(self, view: Any, chance: Random, held: Held = NOTHING_HELD) -> NoReturn:
        raise InputError(self.cure)

    def parse_move(self, text: str) -> NoReturn:
        raise InputError(self.cure)
