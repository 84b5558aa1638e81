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


@dataclass(frozen=True)
class Plan:
    game: Game[Move]
    seating: Seating
    games: int = DEFAULT_GAMES
    time_control: TimeControl = field(default_factory=TimeControl)
    seed: Seed = field(default_factory=Seed.fresh)
    match_id: str = field(default_factory=lambda: str(uuid.uuid4()))

    @property
    def game_numbers(self) -> range:
        return range(1, whole_rotations(self.games, self.seating) + 1)
