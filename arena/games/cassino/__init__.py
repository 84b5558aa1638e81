"""Cassino: capture cards from the table by matching them and adding them up."""

import copyreg
from random import Random

from arena.games import find_game
from arena.games.cassino.moves import Move
from arena.games.cassino.notation import parse_move
from arena.games.cassino.sampling import sample
from arena.games.cassino.state import State, start
from arena.games.cassino.variant import Variant
from arena.games.cassino.variants import VARIANTS
from arena.games.cassino.view import View
from arena.games.family import GameFamily
from arena.games.game import Seating, Shuffle

__all__ = ["FAMILY", "VARIANTS", "Cassino", "variant_of"]


class Cassino:
    """The game that a `Variant` describes."""

    family = "cassino"

    def __init__(self, variant: Variant, description: str = "", base: str = "") -> None:
        self.variant = variant
        self.description = description
        self.base = base
        """For a house rule, the id of the variant that it changes."""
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


FAMILY = GameFamily(*map(Cassino, VARIANTS.values()))


def variant_of(game_id: str) -> Variant:
    game = find_game(game_id)
    assert isinstance(game, Cassino)
    return game.variant


# Every view holds its variant, which has functions in it and is compared by identity. So when a bot
# copies or pickles a view, only the id travels.
copyreg.pickle(Variant, lambda variant: (variant_of, (variant.id,)))
