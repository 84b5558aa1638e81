"""The organiser's operations."""

from django.http import HttpRequest, StreamingHttpResponse
from ninja import File, Query, Router, UploadedFile
from pydantic import BaseModel, Field

from arena.sheets import MAX_BYTES
from webui.accounts.models import signed_in
from webui.addresses import absolute
from webui.api.auth import READER, WRITER
from webui.api.files import sheet_response
from webui.api.lists import Listing, Paging
from webui.api.schemas import LeagueOut
from webui.leagues.config.spec import LeagueSpec
from webui.leagues.members import leaving, roster
from webui.leagues.members.access import (
    organised_league,
    organised_member,
)
from webui.leagues.members.merging import Outcome
from webui.leagues.models import Member
from webui.leagues.schedule import releasing, rulings
from webui.leagues.standings import exports
from webui.leagues.standings.gradebooks import Gradebook, gradebook_file

router = Router(auth=WRITER, tags=["Organisers"])


class RosterLineOut(BaseModel):
    line: int
    outcome: Outcome
    name: str
    identifier: str
    email: str
    group: str
    remarks: list[str] = Field(description="What changes, or why it is passed over.")


class AddedOut(BaseModel):
    added: int
    changed: int
    unchanged: int
    passed_over: int
    lines: list[RosterLineOut]
    notes: list[str] = Field(description="About the file as a whole.")


class MemberOut(BaseModel):
    id: int
    name: str
    identifier: str
    email: str
    pseudonym: str
    group: str
    link: str | None


def _member(request: HttpRequest, member: Member) -> MemberOut:
    return MemberOut(
        id=member.pk,
        name=member.name,
        identifier=member.identifier,
        email=member.email,
        pseudonym=member.pseudonym,
        group=member.group,
        link=roster.member_link(member, lambda path: absolute(request, path)),
    )


@router.get("leagues/{slug:slug}/settings", response=LeagueSpec, auth=READER)
def get_settings(request: HttpRequest, slug: str) -> LeagueSpec:
    return LeagueSpec.of(organised_league(request.user, slug))


@router.post("leagues/{slug:slug}/pause", response=LeagueOut)
def pause_league(request: HttpRequest, slug: str) -> LeagueOut:
    rulings.pause(league := organised_league(request.user, slug), signed_in(request.user))
    return LeagueOut.of(league)


@router.post("leagues/{slug:slug}/resume", response=LeagueOut)
def resume_league(request: HttpRequest, slug: str) -> LeagueOut:
    rulings.resume(league := organised_league(request.user, slug), signed_in(request.user))
    return LeagueOut.of(league)


@router.post("leagues/{slug:slug}/start", response=LeagueOut)
def start_league_or_round(request: HttpRequest, slug: str) -> LeagueOut:
    rulings.proceed(league := organised_league(request.user, slug), signed_in(request.user))
    return LeagueOut.of(league)


@router.post("leagues/{slug:slug}/release", response=LeagueOut)
def release_matches(request: HttpRequest, slug: str) -> LeagueOut:
    """Show a gauntlet's sealed matches to all who can see the league. It cannot be undone."""
    releasing.release(league := organised_league(request.user, slug), signed_in(request.user))
    return LeagueOut.of(league)


@router.get("leagues/{slug:slug}/roster", response=Listing[MemberOut], auth=READER)
def list_members(request: HttpRequest, slug: str, paging: Query[Paging]) -> object:
    """`link` is null once it has been used."""
    members = organised_league(request.user, slug).roster
    return paging.listing(request, members, "id", lambda member: _member(request, member))


@router.post("leagues/{slug:slug}/roster", response=AddedOut)
def add_members(
    request: HttpRequest, slug: str, file: File[UploadedFile], preview: bool = False
) -> AddedOut:
    """A CSV or .xlsx file. With `preview`, the answer is the same and nothing is stored."""
    league, data = organised_league(request.user, slug), file.read(MAX_BYTES + 1)
    report = (
        roster.preview_roster(league, data)[0] if preview else roster.import_roster(league, data)
    )
    return AddedOut.model_validate(report, from_attributes=True)


@router.post("leagues/{slug:slug}/roster/{int:id}/link", response=MemberOut)
def reissue_link(request: HttpRequest, slug: str, id: int) -> MemberOut:
    """Whoever used the old link stops being this member. The marks stay with the member."""
    member = organised_member(request.user, slug, id)
    leaving.reissue_link(member, signed_in(request.user))
    return _member(request, member)


@router.get("leagues/{slug:slug}/links.csv", url_name="links-sheet", auth=READER)
def download_links(request: HttpRequest, slug: str) -> StreamingHttpResponse:
    league = organised_league(request.user, slug)
    sheet = exports.links_sheet(league, lambda path: absolute(request, path))
    return sheet_response(f"{slug}-links.csv", sheet)


@router.get("leagues/{slug:slug}/grades.csv", url_name="grades-sheet", auth=READER)
def download_grades(
    request: HttpRequest, slug: str, gradebook: Gradebook | None = None
) -> StreamingHttpResponse:
    """With `gradebook`, as that system imports them.

    The headers `Arena-Not-Final` and `Arena-Left-Out` then count the empty marks, and the members
    who have no key there.
    """
    league = organised_league(request.user, slug)
    if gradebook is None:
        return sheet_response(f"{slug}-grades.csv", exports.grades_sheet(league))
    file = gradebook_file(league, gradebook)
    response = sheet_response(f"{slug}-{file.name}", file.sheet())
    response["Arena-Not-Final"], response["Arena-Left-Out"] = file.not_final, len(file.left_out)
    return response
