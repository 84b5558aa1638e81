"""A gauntlet entrant's score against each reference, and the points that this earns."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from arena.rating.scores import score_interval
from webui.leagues.models import Entry, League
from webui.leagues.standings.results import Result


class Against(NamedTuple):
    bot_id: int
    score: float
    """Out of all the matches that it has to play against this reference."""
    low: float
    high: float
    games: int
    worth: float | None
    needs: float | None

    @property
    def earned(self) -> float:
        """With no `needs`, in proportion to the score."""
        share = self.score if self.needs is None else self.score >= self.needs
        return (self.worth or 0) * share

    @property
    def is_close(self) -> bool:
        """Whether other deals might well have put it on the other side of `needs`."""
        return bool(self.games) and self.needs is not None and self.low < self.needs <= self.high


def against(
    league: League,
    reference: Entry,
    scheduled: int,
    results: Sequence[Result],
    squares: Mapping[int, Sequence[float]],
) -> Against:
    """`results` are one entrant's, and `squares` are by match. A missing match scores 0."""
    per_deal = league.seating.sides if league.has_same_deals else 1
    shares, games, total, squared = [], 0, 0.0, 0.0
    for result in results:
        seats = [seat for seat, bot in enumerate(result.bots) if bot == reference.bot_id]
        if seats and result.games and not result.absent[0]:
            points = fmean(result.points[0][seat] for seat in seats)
            shares.append(points / result.games)
            games, total = games + result.games, total + points / per_deal
            # Where they were not stored, the scores themselves are an upper bound.
            stored = squares.get(result.match_id)
            squared += fmean(stored[seat] for seat in seats) if stored else points / per_deal
    low, high = score_interval(games // per_deal, total, squared)
    played = len(shares) / scheduled
    figures = sum(shares) / scheduled, low * played, high * played
    score, low, high = (round(figure, 9) for figure in figures)
    return Against(reference.bot_id, score, low, high, games, reference.worth, reference.needs)
