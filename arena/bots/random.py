"""Any legal move."""

import random

from arena.sdk import Decision


def decide(decision: Decision) -> object:
    return random.choice(decision.moves)
