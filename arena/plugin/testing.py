"""The conformance suite, for a plug-in's own tests. Public."""

from arena.games import find_game
from arena.plugin.conformance import DEFAULT_GAMES, breaches

__all__ = ["check_game"]


def check_game(game_id: str, games: int = DEFAULT_GAMES) -> None:
    """As `arena game check`. Raises `AssertionError`, with a position for each broken promise."""
    __tracebackhide__ = True
    if found := breaches(find_game(game_id), games):
        raise AssertionError("\n\n".join(map(str, found)))
