"""What every tournament format is given, and what it answers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

BotId = int
Table = tuple[BotId, ...]


@dataclass(frozen=True)
class Meeting:
    """A match that has been drawn up, with its result if it has one that counts."""

    round: int
    table: Table
    scores: tuple[float, ...] | None = None
    """Each bot's share of the points that it could have had in the games, from 0 to 1."""
    absent: frozenset[BotId] = frozenset()
    owed: bool = False
    """It should have had a result by now. Until it has, it is worth 0 to everybody."""

    def score(self, bot: BotId) -> float:
        """The mean over its sides: a gauntlet's reference may fill several."""
        if self.scores is None:
            return 0.0
        own = [
            score for seated, score in zip(self.table, self.scores, strict=True) if seated == bot
        ]
        return sum(own) / len(own)

    def points(self, bot: BotId) -> float:
        """An equal share of 1 for each opponent that was outscored or absent; half for a tie."""
        if self.scores is None or bot in self.absent:
            return 0.0
        own = self.score(bot)
        others = [-1 if b in self.absent else self.score(b) for b in self.table if b != bot]
        return sum(0.5 if own == other else own > other for other in others) / len(others)


@dataclass(frozen=True)
class Tournament:
    seeds: Sequence[BotId]
    """Every entrant, the best seed first."""
    sides: int
    meetings: Sequence[Meeting] = ()
    rounds: int | None = None
    """Swiss: how many rounds. Round robin and gauntlet: how many times through the schedule."""
    references: Collection[BotId] = ()
    withdrawn: Collection[BotId] = ()
    """Swiss draws these no more. The other formats keep their seats, for walkovers."""
    byes: Sequence[BotId] = ()
    """Swiss: a bot is here once for each round that it was left out of."""

    @property
    def last_round(self) -> int:
        return max((meeting.round for meeting in self.meetings), default=0)

    def results_by_bot(self) -> dict[BotId, list[Meeting]]:
        """Owed matches are among them, so that no mean can rise because one is missing."""
        results: dict[BotId, list[Meeting]] = {bot: [] for bot in self.seeds}
        for meeting in self.meetings:
            for bot in set(meeting.table) if meeting.scores or meeting.owed else ():
                results[bot].append(meeting)
        return results


class Draw(NamedTuple):
    """Matches to play next. A knockout may add some to the round that it is in."""

    round: int
    tables: Sequence[Table]
    byes: Sequence[BotId] = ()


class Placing(NamedTuple):
    bot: BotId
    points: float
    """The first thing that the format ranks by."""
    score: float
    """The mean of its scores."""
    tie_break: float = 0.0


class Format(Protocol):
    """A module that runs one kind of tournament."""

    DEPENDS_ON_RESULTS: bool
    """Whether a draw must wait until every match before it is over."""

    def next_draw(self, tournament: Tournament) -> Draw | None:
        """None once there is nothing more to play, or if the field cannot fill a table."""

    def ranking(self, tournament: Tournament) -> list[Placing]:
        """The best first. Where all else is equal the better seed is ahead."""

    def outline(self, tournament: Tournament) -> list[int]:
        """How many matches each round will have, if none is drawn."""


def total(values: Collection[float]) -> float:
    """A sum in which thirds and fifths that ought to tie do."""
    return round(sum(values), 9)


def mean_score(bot: BotId, results: Sequence[Meeting]) -> float:
    return total([meeting.score(bot) / len(results) for meeting in results])


def draw_from(schedule: Sequence[Sequence[Table]], tournament: Tournament) -> Draw | None:
    """The next round of a schedule that is known in advance."""
    played = tournament.last_round
    if played >= len(schedule) * (tournament.rounds or 1):
        return None
    return Draw(played + 1, schedule[played % len(schedule)])
