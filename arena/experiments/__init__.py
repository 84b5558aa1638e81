"""Games in your own process, with no referee's clock and no network. Public."""

from typing import TYPE_CHECKING

from arena.experiments.players import Player
from arena.experiments.playing import Score, play, start, table_for

if TYPE_CHECKING:
    from arena.experiments.gym import GymEnvironment

__all__ = ["Score", "gym_env", "play", "start"]


def gym_env(
    game: str, opponent: Player = "greedy", *, players: int = 2, teams: bool = False
) -> "GymEnvironment":
    """A Gymnasium environment in which one side learns, and `opponent` plays all the others."""
    rules, seating = table_for(game, players, teams)
    try:
        from arena.experiments.gym import GymEnvironment
    except ModuleNotFoundError as error:
        raise ImportError(
            "gym_env needs PettingZoo and Gymnasium: pip install pettingzoo"
        ) from error
    return GymEnvironment(rules, seating, opponent)
