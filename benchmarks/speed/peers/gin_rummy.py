"""Random playouts of OpenSpiel's gin rummy, by CPU time. Chance is timed, but not counted."""

import random
import sys
import time

import pyspiel

GAME = pyspiel.load_game("gin_rummy")


def rate(seconds: float) -> float:
    chance, decisions, started = random.Random(), 0, time.process_time()
    while (elapsed := time.process_time() - started) < seconds:
        state = GAME.new_initial_state()
        while not state.is_terminal():
            decisions += not state.is_chance_node()
            state.apply_action(chance.choice(state.legal_actions()))
    return decisions / elapsed


if __name__ == "__main__":
    for line in sys.stdin:
        sys.stdout.write(f"rate {rate(float(line))}\n")
