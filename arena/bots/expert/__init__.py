"""The house bot to beat, in `crapaud` and `cassino`.

Each half uses nothing but `arena.sdk`, and has a `decide` of its own. So a copy is a bot.
"""

from random import Random

from arena.bots.expert import cassino, crapaud
from arena.sdk import Decision

GAMES = ("crapaud", "cassino")


def decide(decision: Decision) -> object:
    return (crapaud if decision.game == "crapaud" else cassino).decide(decision)


def decide_repeatably(decision: Decision, chance: Random) -> object:
    if decision.game == "crapaud":
        return crapaud.choose(decision, chance)
    return cassino.choose(decision, chance, has_time=lambda: True)
