"""What an author improves a bot with: its own games, and reviews of them."""

from django.http import FileResponse, HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from webui.accounts.models import signed_in
from webui.api.auth import READER, WRITER
from webui.api.files import export_response
from webui.leagues.config.spec import Slug
from webui.leagues.matches import own_games
from webui.leagues.matches.reviews import ask_for_review
from webui.leagues.members.access import (
    bot_with_readable_code,
    readable_match,
    readable_reviews,
    reviewable_seats,
    visible_league,
)
from webui.leagues.models import Review

router = Router(auth=WRITER, tags=["Improving a bot"])


class WhichGames(BaseModel):
    version: int | None = Field(None, description="Its number. By default, every version.")
    opponent: str = Field("", max_length=200, description="A bot's name.")
    league: Slug | None = None
    limit: int = Field(own_games.USUAL, ge=1, le=own_games.MOST, description="The newest so many.")


class MistakeOut(BaseModel):
    game: int
    step: int
    seat: int
    played: str
    better: str
    loss: float = Field(description="In chances of winning, from 0 to 1.")
    margin: float


class ReviewOut(BaseModel):
    bot_id: int
    state: Review.State
    games: int = Field(description="How many it looked at, from the first.")
    mistakes: list[MistakeOut] = Field(description="The worst first.")


class ReviewsOut(BaseModel):
    reviews: list[ReviewOut] = Field(description="One for each of your bots that has one.")


@router.get("bots/{int:id}/logs.zip", auth=READER, url_name="own-games")
def download_own_games(request: HttpRequest, id: int, which: Query[WhichGames]) -> FileResponse:
    """For its owners: each match's log, and the bot's notes and output there."""
    bot = bot_with_readable_code(request.user, id)
    league = visible_league(request.user, which.league) if which.league else None
    seats = own_games.own_games(request.user, bot, which.version, which.opponent, league)
    return export_response(
        request,
        f"bot-{id}-logs.zip",
        "application/zip",
        lambda file: own_games.write_own_games(seats[: which.limit], file),
    )


@router.get("matches/{int:id}/review", response=ReviewsOut)
def get_review(request: HttpRequest, id: int) -> ReviewsOut:
    match = readable_match(request.user, id)
    reviewable_seats(request.user, match)
    return ReviewsOut(
        reviews=[
            ReviewOut(
                bot_id=each.participation.bot_id,
                state=Review.State(each.state),
                games=each.games,
                mistakes=each.mistakes,
            )
            for each in readable_reviews(request.user, match)
        ]
    )


@router.post("matches/{int:id}/review", response=ReviewsOut)
def review_match(request: HttpRequest, id: int) -> ReviewsOut:
    """Queues a review of your bot's moves. Repeating this is harmless."""
    ask_for_review(signed_in(request.user), readable_match(request.user, id))
    return get_review(request, id)
