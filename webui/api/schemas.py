"""What the API sends. Every key here is a promise."""

from datetime import datetime
from typing import Self

from pydantic import BaseModel, Field

from arena.match.record import GameResult
from webui.leagues.models import League, Match, Participation, RatingPoint, Ruling, Standing


class FromRow(BaseModel, from_attributes=True):
    @classmethod
    def of(cls, row: object) -> Self:
        return cls.model_validate(row)


class LeagueOut(FromRow):
    slug: str
    name: str
    description: str
    game: str
    format: League.Format
    players: int
    teams: bool
    games_per_match: int
    access: League.Access
    opens: datetime | None
    closes: datetime | None
    state: League.State
    paused: bool


class AppliedOut(BaseModel):
    league: LeagueOut
    created: bool
    changes: list[str]
    estimate: str


class Versus(BaseModel):
    bot_id: int
    points: float
    games: int


class StandingOut(BaseModel):
    rank: int | None = Field(description="Within its group; null unless the status is `ranked`.")
    bot: str
    bot_id: int
    version: int
    rating: float
    low: float = Field(description="With `high`, the 95% interval.")
    high: float
    games: int
    matches: int
    score: float = Field(description="Its share of the points in its games, from 0 to 1.")
    points: float | None = Field(description="What a tournament ranks by first.")
    provisional: bool
    status: str
    group: int
    chance_above_next: float | None = Field(description="That it is the stronger of the two.")
    versus: list[Versus]

    @classmethod
    def of(cls, row: Standing) -> Self:
        versus = [Versus(bot_id=bot, points=p, games=g) for bot, (p, g) in row.versus.items()]
        plain = {key: getattr(row, key) for key in cls.model_fields}
        return cls.model_validate(
            plain | {"bot": row.bot.name, "version": row.version.number, "versus": versus}
        )


class RatingPointOut(BaseModel):
    bot_id: int
    version: int
    at: datetime
    rating: float
    low: float
    high: float
    games: int

    @classmethod
    def of(cls, row: RatingPoint) -> Self:
        figures = {key: getattr(row, key) for key in ("at", "rating", "low", "high", "games")}
        return cls(bot_id=row.version.bot_id, version=row.version.number, **figures)


class RulingOut(BaseModel):
    at: datetime
    action: str
    reason: str

    @classmethod
    def of(cls, row: Ruling) -> Self:
        return cls(at=row.made_at, action=row.action, reason=row.reason)


class EntrantOut(BaseModel):
    bot: str
    bot_id: int
    version: int | None
    wins: int
    draws: int
    losses: int
    forfeits: int
    fault: str = Field(description="The commonest reason for its forfeits.")
    absent: bool
    decisions: int
    seconds: float = Field(description="The time charged to it.")

    @classmethod
    def of(cls, row: Participation) -> Self:
        plain = {key: getattr(row, key) for key in cls.model_fields}
        return cls.model_validate(
            plain | {"bot": row.bot.name, "version": row.version and row.version.number}
        )


class MatchOut(BaseModel):
    id: int
    league: str
    state: Match.State = Field(description="`done` once it has a log.")
    remark: str
    round: int | None
    rated: bool
    void: bool
    games: int
    finished_at: datetime | None
    entrants: list[EntrantOut]

    @classmethod
    def of(cls, match: Match) -> Self:
        keys = ("id", "state", "remark", "rated", "void", "games", "finished_at")
        return cls(
            league=match.league.slug,
            round=match.round or None,
            entrants=[EntrantOut.of(seat) for seat in match.participations.all()],
            **{key: getattr(match, key) for key in keys},
        )


class ForfeitOut(FromRow):
    side: int
    step: int
    reason: str


class GameOut(BaseModel):
    number: int
    entrants: list[int] = Field(description="For each side, its place in the match's entrants.")
    scores: list[int]
    places: list[int]
    forfeits: list[ForfeitOut]

    @classmethod
    def of(cls, result: GameResult) -> Self:
        return cls(
            number=result.number,
            entrants=list(result.entrants),
            scores=list(result.scores),
            places=list(result.places),
            forfeits=[ForfeitOut.of(fault) for fault in result.faults],
        )


class MatchDetailOut(MatchOut):
    log_sha256: str | None = Field(
        default=None, description="Of the whole log, even once it is pruned."
    )
    log_pruned: bool = Field(
        default=False, description="If so, the log has its results but no moves."
    )
    results: list[GameOut] = []
