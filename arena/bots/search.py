"""Monte Carlo search: guess the hidden cards, try each likely move, and play on greedily.

It uses nothing but `arena.sdk`, so a copy of this file is a bot to start from.
"""

import math
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from arena.sdk import Decision, World, advantage, merit

Move = Any

STEPS = 1200
"""How many moves it weighs for one decision, in all its playouts together."""
CANDIDATES = 4
"""How many of the best-looking moves are tried. Halfway through, only two are kept."""
HORIZON = 6
"""Moves in a playout. Beyond these, the luck of the cards drowns the move that was tried."""
HEAD_START = 0.3
"""The weight of a move's first impression, which the playouts must overturn."""
VICTORY = 2
"""What a first place is worth, on top of the lead in points."""


def decide(decision: Decision) -> Move:
    # On a crowded machine it thinks less rather than be late.
    reserve = decision.time_left / 4
    return search(decision, None, has_time=lambda: decision.time_left > reserve)


def decide_repeatably(decision: Decision, chance: Random) -> Move:
    return search(decision, chance, has_time=lambda: True)


def search(decision: Decision, chance: Random | None, has_time: Callable[[], bool]) -> Move:
    totals = {move: HEAD_START * merit(decision.view, move) for move in decision.moves}

    def best(moves: list[Move], count: int) -> list[Move]:
        return sorted(moves, key=lambda move: -totals[move])[:count]

    moves = best([move for move in totals if totals[move] > -math.inf], CANDIDATES)
    steps = 0
    while len(moves) > 1 and steps < STEPS and has_time():
        # Every move is tried in the same world, so that luck favours none of them.
        world = decision.sample(chance)
        for move in moves:
            end, weighed = play_on(world.play(move), decision.view.round)
            totals[move] += worth(end, decision.seat)
            steps += weighed
        if steps > STEPS / 2:
            moves = best(moves, 2)
    return best(moves, 1)[0]


def play_on(world: World, this_round: int) -> tuple[World, int]:
    """To the horizon or the end of the round. Also says how many moves were weighed."""
    weighed = 1
    for _ in range(HORIZON):
        if world.to_play is None or (view := world.view(world.to_play)).round != this_round:
            break
        moves = world.moves
        world = world.play(max(moves, key=partial(merit, view)))
        weighed += len(moves)
    return world, weighed


def worth(world: World, seat: int) -> float:
    ahead = advantage(world.view(seat))
    if world.to_play is not None or max(places := world.places) == 1:
        return ahead
    return ahead + VICTORY if places[seat] == 1 else ahead - VICTORY
