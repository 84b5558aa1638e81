"""What a package names under the entry point `card_arena.games`, and the code that serves it."""

import re
from functools import cache
from importlib import import_module
from typing import Any

from arena.games.errors import RulesError
from arena.games.game import Game, Move, Seating
from arena.games.plugin import PluginGame
from arena.games.plugin.rules import Rules

TABLE_SIZES = range(2, 7)
SEATINGS = (*map(Seating, TABLE_SIZES), Seating(4, teams=True))

_ID = re.compile("[a-z][a-z0-9]*(-[a-z0-9]+)*")
_LONGEST_ID = 40


class GameFamily:
    """The games of one package: subclasses of `Rules`, or house rules."""

    def __init__(self, *games: type[Rules] | Game[Move]) -> None:
        self.games: tuple[Game[Move], ...] = tuple(
            PluginGame(game) if isinstance(game, type) else game for game in games
        )
        for game in self.games:
            _check(game)


def _check(game: Game[Move]) -> None:
    if not _ID.fullmatch(game.id) or len(game.id) > _LONGEST_ID:
        raise RulesError(
            f"a game's id is {game.id!r}: give it one of up to {_LONGEST_ID} small letters, digits "
            'and hyphens, such as id = "my-game"'
        )
    if not game.name:
        raise RulesError(f'{game.id} has no name: give it one, such as name = "My game"')
    if not game.seatings or not all(seating in SEATINGS for seating in game.seatings):
        raise RulesError(
            f"the seatings of {game.id} must be a list, from among Seating(2) to Seating(6), and "
            "Seating(4, teams=True)"
        )


@cache
def part_for(package: str, family: str) -> Any:
    """A package that treats the families differently has a module named after each.

    They are `crapaud`, `cassino`, which house rules share, and `plugin`, for all other games.
    """
    return import_module(f"{package}.{family}")
