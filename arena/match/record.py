"""What is kept of a match. `arena.wire.logfile.log` turns it into a file."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from arena.games.cards import Cards
from arena.games.game import Game, Move, Seating, places_by
from arena.match.clock import TimeControl
from arena.match.plan import deal_of
from arena.match.seed import Seed


class FaultKind(Enum):
    ILLEGAL_MOVE = auto()
    NO_ANSWER = auto()
    ERROR = auto()
    TIMEOUT = auto()
    CONNECTION_LOST = auto()
    ABSENT = auto()


class Chooser(Enum):
    BOT = auto()
    RULES = auto()
    STAND_IN = auto()


class Fault(NamedTuple):
    side: int
    step: int
    """The step that was about to be played, from 1."""
    kind: FaultKind
    reason: str
    """In our words alone, because a log is public. A `Message`, unless the log has no code."""


class Step(NamedTuple):
    seat: int
    move: Move
    chooser: Chooser = Chooser.BOT
    seconds: float = 0.0


class Shuffled(NamedTuple):
    round: int
    reshuffle: int
    cards: Cards


class Note(NamedTuple):
    """Text from a bot, for its owners' eyes. It is no part of the log."""

    game_number: int
    step: int
    text: str
    is_error: bool


@dataclass(frozen=True)
class Entrant:
    name: str
    label: str = ""
    version_id: int = 0
    decisions: int = 0
    seconds: float = 0.0


@dataclass(frozen=True)
class GameResult:
    """`entrants`, `scores` and `places` each have one item for each side."""

    number: int
    entrants: tuple[int, ...]
    scores: tuple[int, ...]
    places: tuple[int, ...]
    faults: tuple[Fault, ...] = ()


@dataclass(frozen=True)
class GameRecord:
    shuffles: tuple[Shuffled, ...]
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Header:
    match_id: str
    game: Game[Move]
    rules_version: int
    seating: Seating
    entrants: tuple[Entrant, ...]
    seed: Seed
    seed_hash: str
    time_control: TimeControl
    started_at: datetime
    results: tuple[GameResult, ...]
    same_deals: bool = False

    def deal_of(self, result: GameResult) -> int:
        return deal_of(result.number, self.seating, same_deals=self.same_deals)

    def names_by_seat(self, result: GameResult) -> list[str]:
        sides = map(self.seating.side_of, range(self.seating.seats))
        return [self.entrants[result.entrants[side]].name for side in sides]


@dataclass(frozen=True)
class Log:
    header: Header
    # `asyncio.run` takes the repr of its result, twice, which would spell out every move.
    games: tuple[GameRecord, ...] = field(repr=False)


def places_after_forfeits(places: tuple[int, ...], forfeited: Collection[int]) -> tuple[int, ...]:
    """Sides that forfeited take the last place, and the others close up."""
    last = len(places)
    closed_up = places_by([(side not in forfeited, -place) for side, place in enumerate(places)])
    return tuple(last if side in forfeited else place for side, place in enumerate(closed_up))
