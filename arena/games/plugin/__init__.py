"""The games of plug-ins: a designer's `Rules`, made into the `Game` that the platform plays."""

import inspect
from collections.abc import Iterable, Sequence
from random import Random

from arena.games.game import NOTHING_HELD, Held, Seating, Shuffle, Sources
from arena.games.plugin.moves import Move, parse_move
from arena.games.plugin.rules import Rules
from arena.games.plugin.state import State, sample, start
from arena.games.plugin.view import View


class PluginGame:
    family = "plugin"

    def __init__(self, rules: type[Rules]) -> None:
        self.rules = rules
        self.id = getattr(rules, "id", "")
        self.name = getattr(rules, "name", "")
        self.rules_version = rules.rules_version
        self.seatings = tuple(rules.seatings) if isinstance(rules.seatings, Iterable) else ()
        self.description = inspect.cleandoc(rules.__doc__ or "")

    def start(self, seating: Seating, shuffle: Shuffle) -> State:
        return start(self.rules, seating, shuffle)

    def sample(self, view: View, chance: Random, held: Held = NOTHING_HELD) -> State:
        return sample(view, chance, held)

    def points_by_source(self, states: Sequence[State], moves: Sequence[Move]) -> Sources:
        return {}

    def parse_move(self, text: str) -> Move:
        return parse_move(text)
