"""What a world is worth to a seat, in chances of winning, once `greedy` has played it on."""

import math
from functools import cache, partial
from random import Random
from typing import Any, NamedTuple

from arena.games import find_game
from arena.games.cards import Cards
from arena.games.family import part_for
from arena.games.game import Game, Move, Seating, State, share_beaten
from arena.sdk import heuristics

HORIZON = 120
"""Moves in a playout. It also stops at the end of the round."""
CALIBRATION_STEPS = 12_000


class Worth(NamedTuple):
    chances: float
    rough: float
    """Less noisy, since a finished game also counts for its margin. It is for finding suspects."""


class Playouts:
    def __init__(self, game: Game[Move], seating: Seating) -> None:
        self._game, self._seating = game, seating
        self._greed = part_for(heuristics.__name__, game.family)
        self._slope = self._calibrated()

    def worth(self, world: State[Move], move: Move, luck: int) -> Worth:
        """To the seat that makes `move`. The same `luck` gives the same shuffles."""
        seat, shuffle = world.to_play or 0, partial(_shuffle, luck)
        view: Any = world.view(seat)
        end, _ = self._play_on(world.play(move, shuffle), view.round, shuffle)
        by_its_lead = _logistic(self._slope * self._greed.advantage(end.view(seat)))
        if end.to_play is not None:
            return Worth(by_its_lead, by_its_lead)
        result = share_beaten(end.result().places, self._seating.side_of(seat))
        return Worth(result, (result + 2 * by_its_lead) / 3)

    def _play_on(
        self, state: State[Move], this_round: int, shuffle: Any
    ) -> tuple[State[Move], int]:
        merit = self._greed.merit
        for steps in range(HORIZON):
            if (seat := state.to_play) is None:
                return state, steps
            view: Any = state.view(seat)
            if view.round != this_round:
                return state, steps
            moves = state.moves()
            move = max(moves, key=partial(merit, view)) if len(moves) > 1 else moves[0]
            state = state.play(move, shuffle)
        return state, HORIZON

    def _calibrated(self) -> float:
        """How a lead turns into chances, from where playouts stop in games between greedy bots.

        In a game of one short round they stop only at its end, and a usual lead is called 85%.
        """
        on_the_way: list[tuple[float, float]] = []
        at_the_end: list[float] = []
        steps = 0
        while steps < CALIBRATION_STEPS:
            shuffle = partial(_shuffle, steps)
            state, leads = self._game.start(self._seating, shuffle), []
            while state.to_play is not None and steps < 2 * CALIBRATION_STEPS:
                view: Any = state.view(0)
                state, more = self._play_on(state, view.round, shuffle)
                steps += more
                leads.append(self._greed.advantage(state.view(0)))
            steps += 1
            at_the_end += leads[-1:]
            on_the_way += [(lead, share_beaten(state.result().places, 0)) for lead in leads[:-1]]
        usual = math.sqrt(sum(lead**2 for lead in at_the_end) / len(at_the_end)) or 1.0
        slopes = [1.7 * 1.15**n / usual for n in sorted(range(-20, 15), key=abs)]
        return min(slopes, key=lambda s: sum((_logistic(s * x) - y) ** 2 for x, y in on_the_way))


@cache
def playouts_for(game_id: str, seating: Seating) -> Playouts:
    return Playouts(find_game(game_id), seating)


def _shuffle(luck: int, cards: Cards, round_number: int, reshuffle: int) -> Cards:
    return tuple(Random(f"{luck}/{round_number}/{reshuffle}").sample(cards, len(cards)))


def _logistic(x: float) -> float:
    return 0.5 + 0.5 * math.tanh(x / 2)
