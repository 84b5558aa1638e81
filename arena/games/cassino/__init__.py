"""Cassino: capture cards from the table by matching them and adding them up."""

import copyreg
from collections.abc import Sequence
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
from arena.games.game import NOTHING_HELD, Held, Seating, Shuffle, Sources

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

    def sample(self, view: View, chance: Random, held: Held = NOTHING_HELD) -> State:
        return sample(view, chance, held)

    def points_by_source(self, states: Sequence[State], moves: Sequence[Move]) -> Sources:
        before = zip(states, moves, strict=False)
        laid = (state.lay(state.to_play or 0, move) for state, move in before)
        counted = [each.end_deal() for each in laid if each.to_play is None and not each.stock]
        return {
            award.name: [
                sum(self.variant.goal.points(award, each)[side] for each in counted)
                for side in range(states[0].seating.sides)
            ]
            for award in self.variant.awards
        }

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
