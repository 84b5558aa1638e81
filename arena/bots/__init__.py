"""The house bots: opponents that every league has at hand."""

from arena.bots import expert, greedy, random, search
from arena.errors import InputError
from arena.messages import Phrase
from arena.sdk.bot import Bot
from arena.text import quoted, suggestion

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

_OTHER_GAMES = Phrase(
    "house-bot-other-games", "the house bot %(bot)s plays only %(games)s: choose another"
)


def house_bot_plays(name: str, game_id: str) -> bool:
    return game_id in (HOUSE_BOTS[name].games or [game_id])


def check_house_bot(name: str, game_id: str) -> None:
    if name not in HOUSE_BOTS:
        raise InputError(f"there is no house bot {quoted(name)}: {suggestion(name, HOUSE_BOTS)}")
    if not house_bot_plays(name, game_id):
        raise InputError(_OTHER_GAMES(bot=name, games=HOUSE_BOTS[name].games))
