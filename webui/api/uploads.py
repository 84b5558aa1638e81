"""Uploading code for us to run, and the versions that it makes."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Self

from django.conf import settings
from django.http import FileResponse, HttpRequest
from ninja import File, Form, Query, Router, UploadedFile
from pydantic import BaseModel, Field

from arena.folders.packing import Packed, pack_file
from webui.accounts.models import signed_in
from webui.api.auth import PUBLIC, READER, WRITER
from webui.api.files import export_response
from webui.api.lists import Listing, Paging
from webui.api.schemas import Code
from webui.leagues.config.spec import Slug
from webui.leagues.members import access
from webui.leagues.models import Upload
from webui.leagues.uploads import handing_in, runners
from webui.leagues.uploads.versions import uploads_of

router = Router(auth=WRITER, tags=["Uploads"])


class NewUpload(BaseModel):
    name: str
    league: list[Slug] = Field([], max_length=50, description="Repeat for more.")


class UploadOut(BaseModel):
    bot_id: int
    version: int
    sha256: str
    state: Upload.State
    reason: str = Field(description="Why it failed, or what it waits for.")
    reason_code: Code | None
    output: str = Field(description="What the compiler and the bot printed.")
    runtime: str
    uploaded_at: datetime
    current: bool = Field(description="Whether it is the bot's version now.")

    @classmethod
    def of(cls, upload: Upload) -> Self:
        version = upload.version
        return cls(
            bot_id=version.bot_id,
            version=version.number,
            uploaded_at=version.created_at,
            current=version.bot.version_id == version.pk,
            reason_code=Code.of(upload.reason),
            **{k: getattr(upload, k) for k in ("sha256", "state", "reason", "output", "runtime")},
        )


class RuntimeOut(BaseModel):
    name: str
    holds: str


class RuntimesOut(BaseModel):
    uploads: bool = Field(description="Whether the site takes them.")
    upload_mb: int = Field(description="The most that a bot's files may come to.")
    runtimes: list[RuntimeOut]


class OutputOut(BaseModel):
    bot_id: int
    output: str


def packing(file: UploadedFile) -> Callable[[], Packed]:
    assert file.file is not None
    return partial(pack_file, file.name or "", file.file, settings.UPLOAD_MB)


def _as_it_is_now(upload: Upload) -> UploadOut:
    return UploadOut.of(Upload.objects.get(pk=upload.pk))


@router.get("runtimes", response=RuntimesOut, auth=PUBLIC)
def get_runtimes(request: HttpRequest) -> object:
    facts = runners.latest_facts()
    runtimes = facts["runtimes"] if facts else []
    return {"uploads": bool(facts), "upload_mb": settings.UPLOAD_MB, "runtimes": runtimes}


@router.post("uploads", response=UploadOut)
def upload_bot(request: HttpRequest, body: Form[NewUpload], file: File[UploadedFile]) -> UploadOut:
    """A .py file or a ZIP. It makes a new bot, or a new version of your bot of that name."""
    leagues = [access.visible_league(request.user, slug) for slug in dict.fromkeys(body.league)]
    owner = signed_in(request.user)
    return _as_it_is_now(handing_in.upload_bot(owner, body.name, packing(file), leagues))


@router.post("bots/{int:id}/uploads", response=UploadOut)
def upload_version(request: HttpRequest, id: int, file: File[UploadedFile]) -> UploadOut:
    bot = access.owned_bot(request.user, id)
    return _as_it_is_now(handing_in.upload_version(signed_in(request.user), bot, packing(file)))


@router.get("bots/{int:id}/uploads", response=Listing[UploadOut], auth=READER)
def list_uploads(request: HttpRequest, id: int, paging: Query[Paging]) -> object:
    """The newest first."""
    uploads = uploads_of(access.bot_with_readable_code(request.user, id))
    return paging.listing(request, uploads.select_related("version__bot"), "-pk", UploadOut.of)


@router.get("bots/{int:id}/uploads/{int:version}", response=UploadOut, auth=READER)
def get_upload(request: HttpRequest, id: int, version: int) -> UploadOut:
    """Ask until its `state` is `ready` or `failed`."""
    return UploadOut.of(access.readable_upload(request.user, id, version))


@router.get("bots/{int:id}/uploads/{int:version}/code.zip", auth=READER)
def download_code(request: HttpRequest, id: int, version: int) -> FileResponse:
    upload = access.readable_upload(request.user, id, version)
    pieces = handing_in.require_code(upload).pieces_in_order()
    name = f"bot-{id}-v{version}.zip"
    return export_response(request, name, "application/zip", lambda file: file.writelines(pieces))


@router.post("bots/{int:id}/uploads/{int:version}/choose", response=UploadOut)
def go_back(request: HttpRequest, id: int, version: int) -> UploadOut:
    """Make it the bot's version again."""
    access.owned_bot(request.user, id)
    handing_in.go_back(upload := access.readable_upload(request.user, id, version))
    return _as_it_is_now(upload)


@router.get("matches/{int:id}/output", response=Listing[OutputOut], auth=READER)
def get_output(request: HttpRequest, id: int) -> object:
    """What your own uploaded bots printed."""
    notebooks = access.readable_notebooks(request.user, access.visible_match(request.user, id))
    items = [OutputOut(bot_id=n.participation.bot_id, output=n.output) for n in notebooks]
    return {"items": [item for item in items if item.output], "next": None}
