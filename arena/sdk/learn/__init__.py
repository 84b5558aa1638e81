"""For bots that learn: decisions as arrays, logs as rows, and a PettingZoo environment. Public."""

from typing import TYPE_CHECKING

from arena.games import find_game, find_seating
from arena.sdk.learn.encoding import Encoded, encode
from arena.sdk.learn.rows import Outcome, Row, read_rows

if TYPE_CHECKING:
    from arena.sdk.learn.environment import Environment

__all__ = ["Encoded", "Outcome", "Row", "encode", "env", "read_rows"]


def env(
    game: str, players: int = 2, *, teams: bool = False, render_mode: str | None = None
) -> "Environment":
    """A PettingZoo AEC environment. Nothing else here needs PettingZoo."""
    rules = find_game(game)
    seating = find_seating(rules, players, teams=teams)
    try:
        from arena.sdk.learn.environment import Environment
    except ModuleNotFoundError as error:
        raise ImportError("env needs PettingZoo: pip install pettingzoo") from error
    return Environment(rules, seating, render_mode)
