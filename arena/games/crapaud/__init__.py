"""Crapaud (Toad): gather exactly ten in red and ten in black before the others do."""

from random import Random

from arena.games.crapaud.moves import Move, parse_move
from arena.games.crapaud.sampling import sample
from arena.games.crapaud.state import State, start
from arena.games.crapaud.view import View
from arena.games.family import GameFamily
from arena.games.game import Seating, Shuffle


class Crapaud:
    id = family = "crapaud"
    name = "Crapaud"
    description = ""
    rules_version = 1
    seatings = tuple(Seating(seats) for seats in range(2, 7))

    def start(self, seating: Seating, shuffle: Shuffle) -> State:
        return start(seating, shuffle)

    def sample(self, view: View, chance: Random) -> State:
        return sample(view, chance)

    def parse_move(self, text: str) -> Move:
        return parse_move(text)


FAMILY = GameFamily(Crapaud())
