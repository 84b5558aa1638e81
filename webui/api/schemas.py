"""What the API sends. Every key here is a promise."""

from datetime import datetime
from typing import Any, Literal, Self

from pydantic import AliasChoices, BaseModel, Field, field_validator

from arena.match.record import GameResult
from arena.messages import Message, to_json
from webui.leagues.models import League, Match, Participation, RatingPoint, Ruling, Standing
from webui.leagues.standings.grades import scores_of


class Code(BaseModel):
    """What a sentence says, for a program, or for putting it into other words."""

    code: str
    params: dict[str, Any]

    @classmethod
    def of(cls, text: str | None) -> Self | None:
        """None for people's own words, and for what an earlier release stored."""
        return cls.model_validate(to_json(text)) if isinstance(text, Message) else None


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
    entries: League.Entries = Field(validation_alias=AliasChoices("accepts", "entries"))
    deals: League.Deals
    sealed: bool = Field(
        validation_alias=AliasChoices("is_sealed", "sealed"),
        description="Whether its matches are still to be released.",
    )
    access: League.Access
    opens: datetime | None
    closes: datetime | None
    state: Literal["waiting", "running", "idle", "between-rounds", "finished"]
    paused: bool
    archived: bool = Field(validation_alias=AliasChoices("is_archived", "archived"))
    rating_method: Literal["exact", "sampled"] = Field(description="That of its intervals.")

    @field_validator("state", mode="before")
    @classmethod
    def _running_until_counted(cls, state: str) -> str:
        return str(League.State.RUNNING if state == League.State.COUNTING else state)


class AppliedOut(BaseModel):
    league: LeagueOut
    created: bool
    changes: list[str]
    warnings: list[str]
    estimate: str


class Versus(BaseModel):
    bot_id: int
    points: float
    games: int


class AgainstOut(FromRow):
    bot_id: int
    score: float
    low: float = Field(description="With `high`, the 95% interval.")
    high: float
    games: int
    worth: float | None
    needs: float | None
    earned: float
    is_close: bool = Field(description="Whether `needs` lies within the interval.")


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
    against: list[AgainstOut] = Field(description="In a gauntlet, for each reference.")
    to_play: int = Field(description="In a tournament, its matches that are on their way.")
    owed: int = Field(description="Those that lack a result, and are worth 0 until replayed.")
    byes: list[int] = Field(description="The rounds of a Swiss that it sat out, for a point each.")
    fresh_deals: bool = Field(description="Whether it came too late for a gauntlet's shared deals.")

    @classmethod
    def of(cls, row: Standing) -> Self:
        versus = [Versus(bot_id=bot, points=p, games=g) for bot, (p, g) in row.versus.items()]
        plain = {key: getattr(row, key) for key in cls.model_fields}
        return cls.model_validate(
            plain
            | {
                "bot": row.bot.name,
                "version": row.version.number,
                "versus": versus,
                "against": list(map(AgainstOut.of, scores_of(row))),
            }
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
    id: int
    at: datetime
    action: str
    action_code: Code | None
    reason: str
    reason_code: Code | None
    undone: bool
    can_be_undone: bool

    @classmethod
    def of(cls, row: Ruling) -> Self:
        return cls(
            at=row.made_at,
            action_code=Code.of(row.action),
            reason_code=Code.of(row.reason),
            **{
                key: getattr(row, key)
                for key in ("id", "action", "reason", "undone", "can_be_undone")
            },
        )


class EntrantOut(BaseModel):
    bot: str
    bot_id: int
    version: int | None
    wins: int
    draws: int
    losses: int
    forfeits: int
    fault: str = Field(description="The commonest reason for its forfeits.")
    fault_code: Code | None
    absent: bool
    decisions: int
    seconds: float = Field(description="The time charged to it.")

    @classmethod
    def of(cls, row: Participation) -> Self:
        others = {
            "bot": row.bot.name,
            "version": row.version and row.version.number,
            "fault_code": Code.of(row.fault),
        }
        return cls.model_validate(vars(row) | others)

    @classmethod
    def sealed(cls, row: Participation) -> Self:
        """With the figures of a match that has not been played."""
        return cls.of(Participation(bot=row.bot, version=row.version, absent=row.absent))


class MatchOut(BaseModel):
    id: int
    league: str
    state: Match.State = Field(description="`done` once it has a log.")
    remark: str
    remark_code: Code | None
    round: int | None
    rated: bool
    void: bool
    sealed: bool = Field(description="From you. If so its figures are 0, and its log is refused.")
    replaces: int | None = Field(description="The match of which this is a replay.")
    games: int
    finished_at: datetime | None
    entrants: list[EntrantOut]

    @classmethod
    def of(cls, match: Match) -> Self:
        keys = ("id", "state", "remark", "rated", "void", "sealed", "games", "finished_at")
        entrant = EntrantOut.sealed if match.sealed else EntrantOut.of
        return cls(
            league=match.league.slug,
            round=match.round or None,
            remark_code=Code.of(match.remark),
            replaces=match.replaces_id,
            entrants=[entrant(seat) for seat in match.participations.all()],
            **{key: getattr(match, key) for key in keys},
        )


class ForfeitOut(BaseModel):
    side: int
    step: int
    reason: str
    reason_code: Code | None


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
            forfeits=[
                ForfeitOut(side=side, step=step, reason=reason, reason_code=Code.of(reason))
                for side, step, _, reason in result.faults
            ],
        )


class MatchDetailOut(MatchOut):
    log_sha256: str | None = Field(
        default=None, description="Of the whole log, even once it is pruned."
    )
    log_earlier_sha256: list[str] = Field(
        default=[], description="What it was before each erasure that took a name out of the log."
    )
    log_pruned: bool = Field(
        default=False, description="If so, the log has its results but no moves."
    )
    results: list[GameOut] = []
