"""What is settled before a match begins."""

import uuid
from dataclasses import dataclass, field

from arena.games.game import Game, Move, Seating
from arena.match.clock import TimeControl
from arena.match.seed import Seed

DEFAULT_GAMES = 32
MAX_GAMES = 10_000


def whole_rotations(games: int, seating: Seating) -> int:
    """`games` rounded up, so that every entrant plays every side equally often."""
    return -(-games // seating.sides) * seating.sides


def deal_of(game_number: int, seating: Seating, *, same_deals: bool) -> int:
    """With the same deals, all the games of a rotation share one."""
    return (game_number - 1) // seating.sides + 1 if same_deals else game_number


@dataclass(frozen=True)
class Plan:
    game: Game[Move]
    seating: Seating
    games: int = DEFAULT_GAMES
    time_control: TimeControl = field(default_factory=TimeControl)
    seed: Seed = field(default_factory=Seed.fresh)
    match_id: str = field(default_factory=lambda: str(uuid.uuid4()))
    same_deals: bool = False
    """Whether each deal is played from each seat in turn. No bot may then be able to remember."""
    first_game: int = 1
    """Beyond 1, it is one stretch of a longer match, and starts a rotation."""

    @property
    def game_numbers(self) -> range:
        return range(self.first_game, self.first_game + whole_rotations(self.games, self.seating))

    @property
    def passes(self) -> list[range]:
        """The games that are played side by side. No pass holds a deal twice."""
        count = self.seating.sides if self.same_deals else 1
        return [self.game_numbers[first::count] for first in range(count)]

    @property
    def announced_hash(self) -> str:
        """What the bots get of the seed. Its hash would tell them which matches share it."""
        return "" if self.same_deals else self.seed.hash
