"""The house bots: opponents that every league has at hand."""

from arena.bots import expert, greedy, random, search
from arena.sdk.bot import Bot

# A new label starts a new rating in every league: change it only when the play changes.
HOUSE_BOTS = {
    "random": Bot(random.decide, name="random", label="1"),
    "greedy": Bot(greedy.decide, name="greedy", label="1"),
    "search": Bot(search.decide, name="search", label="1"),
    "expert": Bot(expert.decide, name="expert", label="1", games=expert.GAMES),
}

REPEATABLE = {
    "random": random.decide_repeatably,
    "greedy": greedy.decide_repeatably,
    "search": search.decide_repeatably,
    "expert": expert.decide_repeatably,
}
"""The same play from a generator that is given, with no look at the clock."""
