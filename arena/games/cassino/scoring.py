"""The points that a round's captures earn."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from arena.games.cards import PACK, Card, Cards
from arena.games.cassino.values import ACES, BIG_CASSINO, LITTLE_CASSINO, SPADES


class Sweep(NamedTuple):
    """A capture that emptied the table."""

    side: int
    after: int | None
    """The side that played the card before; None on the first play of a round."""
    in_last_deal: bool = False
    of_twin: bool = False
    """The table was one card, the other copy of the card played."""


class Haul(Protocol):
    """What the sides have won in a round. A state is one, and so is a view."""

    @property
    def piles(self) -> tuple[Cards, ...]: ...

    @property
    def sweeps(self) -> tuple[Sweep, ...]: ...

    @property
    def last_capturer(self) -> int | None: ...

    @property
    def totals(self) -> tuple[int, ...]:
        """Each side's points from the rounds before."""


@dataclass(frozen=True)
class Award:
    """One line of the score."""

    name: str
    points: int

    def counts(self, haul: Haul) -> list[int]:
        """How many each side has of what is rewarded."""
        raise NotImplementedError

    def score(self, haul: Haul) -> list[int]:
        """Each side's points."""
        return [self.points * count for count in self.counts(haul)]


@dataclass(frozen=True)
class ForCards(Award):
    """Points for each one of `cards` that a side captures."""

    cards: frozenset[Card]

    def counts(self, haul: Haul) -> list[int]:
        return [sum(map(self.cards.__contains__, pile)) for pile in haul.piles]


Ties = Callable[[int], int]
"""What each side gets, from the number of sides that tie for a majority."""


def nothing(tied: int) -> int:
    return 0


def one_each(tied: int) -> int:
    return 1


def one_each_if_two(tied: int) -> int:
    return 1 if tied == 2 else 0


@dataclass(frozen=True)
class Majority(ForCards):
    """Points for capturing strictly more of `cards` than every other side."""

    ties: Ties

    def score(self, haul: Haul) -> list[int]:
        counts = self.counts(haul)
        most = max(counts)
        leaders = counts.count(most)
        points = self.points if leaders == 1 else self.ties(leaders)
        return [points if count == most else 0 for count in counts]


class LastCapture(Award):
    def counts(self, haul: Haul) -> list[int]:
        return [int(side == haul.last_capturer) for side in range(len(haul.piles))]


class Sweeps(Award):
    """Points for each sweep."""

    def counts(self, haul: Haul) -> list[int]:
        return _by_side(haul, haul.sweeps)


class SweepsLessTheBestRivals(Sweeps):
    def score(self, haul: Haul) -> list[int]:
        counts = self.counts(haul)
        runner_up = sorted(counts)[-2]
        return [self.points * max(0, count - runner_up) for count in counts]


@dataclass(frozen=True)
class EarlySweeps(Sweeps):
    """None counts in the last deal, or once a side has `until`. Those that all share cancel."""

    until: int

    def score(self, haul: Haul) -> list[int]:
        in_time = max(haul.totals) < self.until
        counts = _by_side(haul, (s for s in haul.sweeps if in_time and not s.in_last_deal))
        return [self.points * (count - min(counts)) for count in counts]


class SweepsPassedOn(Sweeps):
    """What the taker is charged, the player before is let off. A twin doubles both."""

    def score(self, haul: Haul) -> list[int]:
        scores = [0] * len(haul.piles)
        for sweep in haul.sweeps:
            points = self.points * (2 if sweep.of_twin else 1)
            scores[sweep.side] += points
            if sweep.after is not None:
                scores[sweep.after] -= points
        return scores


def _by_side(haul: Haul, counted: Iterable[Sweep]) -> list[int]:
    sides = [sweep.side for sweep in counted]
    return [sides.count(side) for side in range(len(haul.piles))]


def most_cards(points: int, ties: Ties = nothing) -> Award:
    return Majority("most cards", points, frozenset(PACK), ties)


def most_spades(points: int, ties: Ties = nothing) -> Award:
    return Majority("most spades", points, SPADES, ties)


def each(name: str, points: int, cards: Iterable[Card]) -> Award:
    return ForCards(name, points, frozenset(cards))


def big_cassino(points: int) -> Award:
    return each("big cassino", points, [BIG_CASSINO])


def little_cassino(points: int) -> Award:
    return each("little cassino", points, [LITTLE_CASSINO])


def aces(points: int) -> Award:
    return each("aces", points, ACES)


def last_capture(points: int) -> Award:
    return LastCapture("last capture", points)


def sweeps(points: int) -> Award:
    return Sweeps("sweeps", points)


def sweeps_less_the_best_rivals(points: int) -> Award:
    return SweepsLessTheBestRivals("sweeps", points)


def early_sweeps(points: int, *, until: int) -> Award:
    return EarlySweeps("sweeps", points, until)


def sweeps_passed_on(points: int) -> Award:
    return SweepsPassedOn("sweeps", points)
