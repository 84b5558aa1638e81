"""Assignments: what is handed in, extensions, and marks."""

from datetime import datetime
from functools import partial
from typing import Self

from django.http import FileResponse, HttpRequest, StreamingHttpResponse
from ninja import File, Router, UploadedFile
from pydantic import BaseModel, Field

from webui.accounts.models import signed_in
from webui.api.auth import READER, WRITER
from webui.api.files import export_response, sheet_response
from webui.api.lists import Listing
from webui.api.schemas import AgainstOut
from webui.api.uploads import packing
from webui.leagues.config.spec import Moment
from webui.leagues.members.access import organised_league, organised_member
from webui.leagues.models import League, Member
from webui.leagues.schedule import extensions
from webui.leagues.standings import frozen_code
from webui.leagues.standings.grades import Grade, grades_of, out_of
from webui.leagues.standings.refitting import bring_up_to_date
from webui.leagues.uploads.handing_in import checked

router = Router(auth=WRITER, tags=["Marks"])


class NewExtension(BaseModel, extra="forbid"):
    until: Moment
    reason: str = Field("", description="Only staff can read it.")


class HandInOut(BaseModel):
    version: int
    sha256: str
    at: datetime
    state: str
    by_staff: bool


class MarkOut(BaseModel):
    member_id: int
    name: str
    identifier: str
    status: str = Field(description="As in `grades.csv`.")
    mark: float | None = Field(description="Null while it may yet change.")
    out_of: float
    bot_id: int | None
    against: list[AgainstOut]
    deadline: datetime | None
    handed_in: HandInOut | None

    @classmethod
    def of(cls, grade: Grade, highest: float) -> Self:
        hand_in = grade.work and grade.work.hand_in
        return cls(
            member_id=grade.member.pk,
            name=grade.member.name,
            identifier=grade.member.identifier,
            status=grade.status,
            mark=grade.mark,
            out_of=highest,
            bot_id=grade.bot.pk if grade.bot else None,
            against=list(map(AgainstOut.of, grade.against)),
            deadline=grade.work.deadline if grade.work else None,
            handed_in=HandInOut(
                version=hand_in.upload.version.number,
                sha256=hand_in.upload.sha256,
                at=hand_in.at,
                state=hand_in.upload.state,
                by_staff=hand_in.by_staff,
            )
            if hand_in
            else None,
        )


def _mark_of(league: League, member: Member) -> MarkOut:
    return MarkOut.of(next(g for g in grades_of(league) if g.member == member), out_of(league))


@router.get("leagues/{slug:slug}/marks", response=Listing[MarkOut], auth=READER)
def list_marks(request: HttpRequest, slug: str) -> object:
    """One for each member, all at once."""
    bring_up_to_date(league := organised_league(request.user, slug))
    return {
        "items": list(map(partial(MarkOut.of, highest=out_of(league)), grades_of(league))),
        "next": None,
    }


@router.post("leagues/{slug:slug}/roster/{int:id}/extension", response=MarkOut)
def extend_deadline(request: HttpRequest, slug: str, id: int, body: NewExtension) -> MarkOut:
    """For the member, and their group."""
    league, member = organised_league(request.user, slug), organised_member(request.user, slug, id)
    extensions.extend(league, member, body.until, signed_in(request.user), body.reason)
    return _mark_of(league, member)


@router.post("leagues/{slug:slug}/roster/{int:id}/hand-in", response=MarkOut)
def hand_in_for(request: HttpRequest, slug: str, id: int, file: File[UploadedFile]) -> MarkOut:
    """A .py file or a ZIP. It counts even after the deadline."""
    league, member = organised_league(request.user, slug), organised_member(request.user, slug, id)
    by = signed_in(request.user)
    extensions.hand_in_for(league, member, checked(by, packing(file)), by)
    return _mark_of(league, member)


@router.get("leagues/{slug:slug}/code.zip", url_name="frozen-code", auth=READER)
def download_frozen_code(request: HttpRequest, slug: str) -> FileResponse:
    """A folder for each person or group, as JPlag and MOSS read it."""
    write = partial(frozen_code.write_code, organised_league(request.user, slug))
    return export_response(request, f"{slug}-code.zip", "application/zip", write)


@router.get("leagues/{slug:slug}/equal-code.csv", auth=READER)
def download_equal_code(request: HttpRequest, slug: str) -> StreamingHttpResponse:
    sheet = frozen_code.equal_code_sheet(organised_league(request.user, slug))
    return sheet_response(f"{slug}-equal-code.csv", sheet)
