"""Cassino: capture cards from the table by matching them and adding them up."""

from random import Random

from arena.games.cassino.moves import Move
from arena.games.cassino.notation import parse_move
from arena.games.cassino.sampling import sample
from arena.games.cassino.state import State, start
from arena.games.cassino.variant import Variant
from arena.games.cassino.variants import VARIANTS
from arena.games.cassino.view import View
from arena.games.game import Seating, Shuffle

__all__ = ["VARIANTS", "Cassino"]


class Cassino:
    """The game that a `Variant` describes."""

    family = "cassino"

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.id = variant.id
        self.name = variant.name
        self.rules_version = variant.rules_version
        self.seatings = variant.seatings

    def start(self, seating: Seating, shuffle: Shuffle) -> State:
        return start(self.variant, seating, shuffle)

    def sample(self, view: View, chance: Random) -> State:
        return sample(view, chance)

    def parse_move(self, text: str) -> Move:
        return parse_move(text)
