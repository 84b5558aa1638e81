"""Crapaud (Toad): gather exactly ten in red and ten in black before the others do."""

from collections.abc import Sequence
from random import Random

from arena.games.crapaud.moves import Move, parse_move
from arena.games.crapaud.sampling import sample
from arena.games.crapaud.state import LIVES, State, start
from arena.games.crapaud.view import View
from arena.games.family import GameFamily
from arena.games.game import NOTHING_HELD, Held, Seating, Shuffle, Sources


class Crapaud:
    id = family = "crapaud"
    name = "Crapaud"
    description = ""
    rules_version = 1
    seatings = tuple(Seating(seats) for seats in range(2, 7))

    def start(self, seating: Seating, shuffle: Shuffle) -> State:
        return start(seating, shuffle)

    def sample(self, view: View, chance: Random, held: Held = NOTHING_HELD) -> State:
        return sample(view, chance, held)

    def points_by_source(self, states: Sequence[State], moves: Sequence[Move]) -> Sources:
        lives = [player.lives for player in states[-1].players]
        won_back = [0] * len(lives)
        for state, move in zip(states, moves, strict=False):
            if move.claim and (seat := state.to_play) is not None:
                before = state.players[seat]
                won_back[seat] += before.ending_turn(move).lives - before.lives
        lost = [left - LIVES - back for left, back in zip(lives, won_back, strict=True)]
        return {"lives at the start": [LIVES] * len(lives), "lost": lost, "won back": won_back}

    def parse_move(self, text: str) -> Move:
        return parse_move(text)


FAMILY = GameFamily(Crapaud())
