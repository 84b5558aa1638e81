"""A gradebook's ZIP of a whole class's code."""

from django.http import HttpRequest
from ninja import File, Router, UploadedFile
from pydantic import BaseModel, Field

from webui.accounts.models import signed_in
from webui.api.auth import WRITER
from webui.leagues.members.access import organised_league
from webui.leagues.schedule.submissions import Verdict, hand_in_submissions, preview_submissions

router = Router(auth=WRITER, tags=["Organisers"])


class SubmissionOut(BaseModel):
    sender: str = Field(description="As the ZIP names them.")
    verdict: Verdict
    member_ids: list[int]
    sha256: str | None
    remarks: list[str]


class SubmissionsOut(BaseModel):
    submissions: list[SubmissionOut]
    missing_member_ids: list[int] = Field(description="Those for whom the ZIP gives no bot.")
    stray_files: list[str] = Field(description="Those whose names say nothing of a sender.")


@router.post("leagues/{slug:slug}/submissions", response=SubmissionsOut)
def hand_in_for_the_class(
    request: HttpRequest, slug: str, file: File[UploadedFile], preview: bool = False
) -> SubmissionsOut:
    """Hand in each bot that is matched to the roster. With `preview`, nothing is stored."""
    league, user = organised_league(request.user, slug), signed_in(request.user)
    assert file.file is not None
    review = (preview_submissions if preview else hand_in_submissions)(league, file.file, user)
    return SubmissionsOut(
        submissions=[
            SubmissionOut(
                sender=str(each.sender),
                verdict=each.verdict,
                member_ids=[member.pk for member in each.members],
                sha256=each.sha256 or None,
                remarks=each.remarks,
            )
            for each in review.submissions
        ],
        missing_member_ids=[member.pk for member in review.missing],
        stray_files=review.strays,
    )
