"""House rules: a game of the Cassino family with another goal, or other awards. Public."""

import inspect
from collections.abc import Sequence
from dataclasses import replace

from arena.games.cassino import VARIANTS, Cassino
from arena.games.cassino.goal import Goal
from arena.games.cassino.scoring import (
    Award,
    aces,
    big_cassino,
    each,
    last_capture,
    little_cassino,
    most_cards,
    most_spades,
    sweeps,
)
from arena.games.errors import RulesError
from arena.text import quoted, suggestion

__all__ = [
    "Goal",
    "aces",
    "big_cassino",
    "each",
    "house_rule",
    "last_capture",
    "little_cassino",
    "most_cards",
    "most_spades",
    "sweeps",
]


def house_rule(
    base: str,
    *,
    id: str,  # noqa: A002
    name: str,
    description: str = "",
    awards: Sequence[Award] | None = None,
    goal: Goal | None = None,
    rules_version: int = 1,
) -> Cassino:
    """The game whose id is `base`, with whatever is given in place of its own."""
    if base not in VARIANTS:
        raise RulesError(f"{quoted(base)} is no game of Cassino: {suggestion(base, VARIANTS)}")
    old = VARIANTS[base]
    goal = goal or old.goal
    if goal.target and goal.fewest_wins:
        raise RulesError(f"{id} has a target, which the most points reach: leave out fewest_wins")
    awards = old.awards if awards is None else tuple(awards)
    variant = replace(old, id=id, name=name, rules_version=rules_version, awards=awards, goal=goal)
    return Cassino(variant, inspect.cleandoc(description), base)
