"""Bots, and their owners' operations."""

from django.http import HttpRequest
from django.urls import reverse
from ninja import Query, Router
from pydantic import BaseModel, Field

from webui.accounts.models import signed_in
from webui.addresses import absolute, gateway_endpoint
from webui.api.auth import PUBLIC, WRITER
from webui.api.lists import Listing, Paging
from webui.api.schemas import Code, LeagueOut, MatchOut
from webui.leagues.bots import entering, owning
from webui.leagues.bots.readiness import Readiness
from webui.leagues.config.spec import Slug
from webui.leagues.matches import challenges
from webui.leagues.members.access import (
    leagues_taking_entries,
    may_inspect,
    may_inspect_entry,
    owned_bot,
    owns,
    visible_bot,
    visible_league,
    visible_leagues,
    visible_matches,
)
from webui.leagues.models import Bot

router = Router(auth=WRITER, tags=["Bots"])


class EntryOut(BaseModel):
    league: str
    state: str
    obstacle: str | None = Field(description="Why it is not playing. For owners and organisers.")
    obstacle_code: Code | None


class BotOut(BaseModel):
    id: int
    name: str
    version: int
    label: str
    paused: bool
    retired: bool
    dials_out: bool
    uploaded: bool
    entries: list[EntryOut]
    endpoint: str | None = Field(description="For owners and organisers. Null if it has none.")
    owners: list[str] | None = Field(description="For owners and organisers.")
    matches_per_day: int | None = Field(description="For owners and organisers.")


class AccountOut(BaseModel):
    username: str
    organiser: bool
    claim_code: str
    bot_ids: list[int]
    open_leagues: list[LeagueOut] = Field(description="Those that take entries from you.")


class Submission(BaseModel):
    name: str
    endpoint: str | None = Field(description="Null for a bot that dials out.")
    leagues: list[Slug] = Field(max_length=50)


class BotChange(BaseModel, extra="forbid"):
    endpoint: str | None = Field("", description="Null makes it dial out.")
    # Checked here too, so that a request is refused before any of it is applied.
    matches_per_day: int | None = Field(
        None, ge=1, le=owning.MAX_MATCHES_PER_DAY, description="Null lifts the limit."
    )


class InLeague(BaseModel):
    league: Slug


class Challenge(InLeague):
    opponent_ids: list[int] = Field(max_length=5)


class CoOwner(BaseModel):
    username: str


class SecretOut(BaseModel):
    secret: str


class TokenOut(BaseModel):
    token: str


class GatewayOut(BaseModel):
    endpoint: str


class LinkOut(BaseModel):
    link: str


def _bot(request: HttpRequest, bot_id: int) -> BotOut:
    bot: Bot = visible_bot(request.user, bot_id)
    insider = may_inspect(request.user, bot)
    readiness = Readiness([bot], for_owner=owns(request.user, bot))
    entries = bot.entries.filter(league__in=visible_leagues(request.user))
    obstacles = {
        entry: readiness.obstacle(entry)
        if may_inspect_entry(request.user, bot, entry.league)
        else None
        for entry in entries.select_related("league", "frozen")
    }
    return BotOut(
        id=bot.pk,
        name=bot.name,
        version=bot.current_version.number,
        label=bot.current_version.label,
        paused=bot.paused_at is not None,
        retired=bot.retired,
        dials_out=bot.dials_out,
        uploaded=bot.uploaded,
        entries=[
            EntryOut(
                league=entry.league.slug,
                state=entry.state,
                obstacle=obstacle,
                obstacle_code=Code.of(obstacle),
            )
            for entry, obstacle in obstacles.items()
        ],
        endpoint=bot.endpoint or None if insider else None,
        owners=[owner.username for owner in bot.owners.all()] if insider else None,
        matches_per_day=bot.matches_per_day if insider else None,
    )


@router.get("account", response=AccountOut)
def get_account(request: HttpRequest) -> AccountOut:
    user = signed_in(request.user)
    return AccountOut(
        username=user.username,
        organiser=user.is_organiser,
        claim_code=user.claim_code,
        bot_ids=list(user.bots.order_by("pk").values_list("pk", flat=True)),
        open_leagues=list(map(LeagueOut.of, leagues_taking_entries(user))),
    )


@router.post("bots", response=BotOut)
def submit_bot(request: HttpRequest, body: Submission) -> BotOut:
    """The endpoint is checked at once, and must answer with your claim code."""
    leagues = [visible_league(request.user, slug) for slug in dict.fromkeys(body.leagues)]
    return _bot(
        request, entering.submit_bot(signed_in(request.user), body.name, body.endpoint, leagues).pk
    )


@router.get("bots/{int:id}", response=BotOut, auth=PUBLIC)
def get_bot(request: HttpRequest, id: int) -> BotOut:
    return _bot(request, id)


@router.get("bots/{int:id}/matches", response=Listing[MatchOut], auth=PUBLIC)
def list_matches_of_bot(request: HttpRequest, id: int, paging: Query[Paging]) -> object:
    """The newest first, each with the time that was charged."""
    bot = visible_bot(request.user, id)
    rows = visible_matches(request.user).filter(participations__bot=bot).with_bots()
    return paging.listing(request, rows, "-id", MatchOut.of)


@router.patch("bots/{int:id}", response=BotOut)
def change_bot(request: HttpRequest, id: int, body: BotChange) -> BotOut:
    bot = owned_bot(request.user, id)
    if body.endpoint is None:
        owning.dial_out_instead(bot)
    elif "endpoint" in body.model_fields_set:
        owning.change_endpoint(bot, body.endpoint, signed_in(request.user))
    if "matches_per_day" in body.model_fields_set:
        owning.limit_matches(bot, body.matches_per_day)
    return _bot(request, id)


@router.post("bots/{int:id}/entries", response=BotOut)
def enter_league(request: HttpRequest, id: int, body: InLeague) -> BotOut:
    """A bot that is off is entered too, and plays once it is back. Repeating this is harmless."""
    bot = owned_bot(request.user, id)
    entering.enter(signed_in(request.user), bot, visible_league(request.user, body.league))
    return _bot(request, id)


@router.post("bots/{int:id}/entries/{slug:slug}/leave", response=BotOut)
def leave_league(request: HttpRequest, id: int, slug: str) -> BotOut:
    """A ladder, or a tournament that has not started. Its results stand, and it may enter again."""
    owning.leave_league(owned_bot(request.user, id), visible_league(request.user, slug))
    return _bot(request, id)


@router.post("bots/{int:id}/versions", response=BotOut)
def start_new_version(request: HttpRequest, id: int) -> BotOut:
    owning.declare_version(owned_bot(request.user, id))
    return _bot(request, id)


@router.post("bots/{int:id}/secret", response=SecretOut)
def renew_secret(request: HttpRequest, id: int) -> SecretOut:
    """The old secret stops being sent at the next match. The new one is shown only here."""
    return SecretOut(secret=owning.renew_secret(owned_bot(request.user, id)))


@router.get("bots/{int:id}/token", response=TokenOut)
def get_token(request: HttpRequest, id: int) -> TokenOut:
    """What the bot dials out with. A new secret replaces this too."""
    return TokenOut(token=owning.dial_out_token(owned_bot(request.user, id)))


@router.get("gateway", response=GatewayOut, auth=PUBLIC)
def get_gateway(request: HttpRequest) -> GatewayOut:
    """Where bots dial out to."""
    return GatewayOut(endpoint=gateway_endpoint(request))


@router.post("bots/{int:id}/retire", response=BotOut)
def retire_bot(request: HttpRequest, id: int) -> BotOut:
    owning.retire(owned_bot(request.user, id))
    return _bot(request, id)


@router.post("bots/{int:id}/invitation", response=LinkOut)
def invite_co_owner(request: HttpRequest, id: int) -> LinkOut:
    token = owning.invite_co_owner(owned_bot(request.user, id))
    return LinkOut(link=absolute(request, reverse("co-own", args=[token])))


@router.post("bots/{int:id}/invitation/cancel", response={204: None})
def cancel_invitation(request: HttpRequest, id: int) -> None:
    owning.cancel_invitation(owned_bot(request.user, id))


@router.post("bots/{int:id}/owners/remove", response=BotOut)
def remove_co_owner(request: HttpRequest, id: int, body: CoOwner) -> BotOut:
    """A bot that dials out gets a new token."""
    owning.remove_co_owner(owned_bot(request.user, id), signed_in(request.user), body.username)
    return _bot(request, id)


@router.post("bots/{int:id}/leave", response={204: None})
def give_up_ownership(request: HttpRequest, id: int) -> None:
    owning.give_up_ownership(owned_bot(request.user, id), signed_in(request.user))


@router.post("bots/{int:id}/challenges", response=MatchOut)
def challenge(request: HttpRequest, id: int, body: Challenge) -> MatchOut:
    """An unrated match, by a league's settings, against bots that play there."""
    bot = owned_bot(request.user, id)
    opponents = [visible_bot(request.user, opponent) for opponent in body.opponent_ids]
    return MatchOut.of(
        challenges.challenge(bot, visible_league(request.user, body.league), opponents)
    )
