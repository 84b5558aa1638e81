"""Archiving and deleting a league, and copying its course."""

from dataclasses import asdict
from datetime import date

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from webui.accounts.models import signed_in
from webui.api.auth import WRITER
from webui.api.schemas import LeagueOut
from webui.leagues.lifecycle import archiving, copying, deleting
from webui.leagues.members.access import organised_league, organiser, visible_league

router = Router(auth=WRITER, tags=["Organisers"])


class DeleteIn(BaseModel):
    confirm: str = Field(description="The league's slug.")


class DeletionOut(BaseModel):
    matches: int
    members: int
    listed_bots: int
    ownerless_bots: int
    bots_kept: int = Field(description="Authors' bots, which lose only their results here.")


class CopyIn(BaseModel, extra="forbid"):
    suffix: str = Field(description="Added to each name and slug, such as `2027`.")
    first_day: date | None = Field(
        default=None, description="Where the earliest date moves to. Without it, none is kept."
    )


class CopyOut(BaseModel):
    leagues: list[LeagueOut]
    warnings: list[str]


@router.post("leagues/{slug:slug}/archive", response=LeagueOut)
def archive_league(request: HttpRequest, slug: str) -> LeagueOut:
    archiving.archive(league := organised_league(request.user, slug), signed_in(request.user))
    return LeagueOut.of(league)


@router.post("leagues/{slug:slug}/bring-back", response=LeagueOut)
def bring_league_back(request: HttpRequest, slug: str) -> LeagueOut:
    archiving.bring_back(league := organised_league(request.user, slug), signed_in(request.user))
    return LeagueOut.of(league)


@router.get("leagues/{slug:slug}/delete", response=DeletionOut)
def preview_deletion(request: HttpRequest, slug: str) -> DeletionOut:
    league = visible_league(request.user, slug)
    organiser(request.user)
    return DeletionOut(**asdict(deleting.plan_deletion(league)))


@router.post("leagues/{slug:slug}/delete", response=DeletionOut)
def delete_league(request: HttpRequest, slug: str, body: DeleteIn) -> DeletionOut:
    """It cannot be undone."""
    league = visible_league(request.user, slug)
    organiser(request.user)
    return DeletionOut(**asdict(deleting.delete_league(league, body.confirm)))


@router.post("leagues/{slug:slug}/copy", response=CopyOut)
def copy_course(request: HttpRequest, slug: str, body: CopyIn) -> CopyOut:
    """Copies every league of its roster, with none of their people."""
    league = visible_league(request.user, slug)
    copy = copying.copy_course(league, body.suffix, body.first_day, organiser(request.user))
    return CopyOut(leagues=list(map(LeagueOut.of, copy.leagues)), warnings=list(copy.warnings))
