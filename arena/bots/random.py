"""Any legal move."""

import random

from arena.sdk import Decision


def decide(decision: Decision) -> object:
    return random.choice(decision.moves)


def decide_repeatably(decision: Decision, chance: random.Random) -> object:
    return chance.choice(decision.moves)
