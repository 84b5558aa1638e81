"""Who holds which rights. All of it is for organisers alone."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router
from pydantic import BaseModel, Field

from webui.accounts.models import User
from webui.accounts.resets import account_named
from webui.addresses import absolute
from webui.api.auth import READER, WRITER
from webui.api.bots import LinkOut
from webui.api.lists import Listing, Paging
from webui.leagues.members import staff
from webui.leagues.members.access import organiser, visible_league
from webui.leagues.models import Staff

router = Router(auth=WRITER, tags=["Rights"])


class Named(BaseModel):
    username: str = Field(max_length=150)


class OrganiserOut(BaseModel):
    id: int
    username: str


class StaffOut(BaseModel):
    id: int
    username: str
    league: str = Field(description="The one that holds the course's roster.")


def _organiser(user: User) -> OrganiserOut:
    return OrganiserOut(id=user.pk, username=user.username)


def _staff(row: Staff) -> StaffOut:
    return StaffOut(id=row.pk, username=row.user.username, league=row.league.slug)


@router.get("organisers", response=Listing[OrganiserOut], auth=READER)
def list_organisers(request: HttpRequest, paging: Query[Paging]) -> object:
    organiser(request.user)
    return paging.listing(request, staff.organisers(), "id", _organiser)


@router.post("organisers/{int:id}/remove", response={204: None})
def remove_organiser(request: HttpRequest, id: int) -> None:
    """The account stays. The last organiser cannot be removed."""
    by = organiser(request.user)
    staff.remove_organiser(get_object_or_404(staff.organisers(), pk=id), by)


@router.get("staff", response=Listing[StaffOut], auth=READER)
def list_staff(request: HttpRequest, paging: Query[Paging]) -> object:
    organiser(request.user)
    return paging.listing(request, Staff.objects.select_related("user", "league"), "id", _staff)


@router.post("staff/{int:id}/remove", response={204: None})
def remove_staff(request: HttpRequest, id: int) -> None:
    by = organiser(request.user)
    row = get_object_or_404(Staff, pk=id)
    staff.remove_staff(row.league, row.user, by)


@router.post("leagues/{slug:slug}/staff", response=StaffOut)
def add_staff(request: HttpRequest, slug: str, body: Named) -> StaffOut:
    """Of every league that shares this one's roster. Repeating this is harmless."""
    by = organiser(request.user)
    return _staff(staff.add_staff(visible_league(by, slug), account_named(body.username), by))


@router.post("leagues/{slug:slug}/staff-links", response=LinkOut)
def invite_staff(request: HttpRequest, slug: str) -> LinkOut:
    """It makes one person staff, within a week, and is shown only here."""
    by = organiser(request.user)
    return LinkOut(link=absolute(request, staff.invite_staff(visible_league(by, slug), by)))


@router.post("leagues/{slug:slug}/staff-links/cancel", response={204: None})
def cancel_staff_links(request: HttpRequest, slug: str) -> None:
    by = organiser(request.user)
    staff.cancel_invitations(visible_league(by, slug), by)
