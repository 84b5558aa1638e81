"""The part of a form into which a file, a ZIP or a folder is dropped."""

from typing import Annotated

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from pydantic import Field, NonNegativeInt, TypeAdapter, ValidationError

from arena.errors import InputError
from arena.folders.files import IGNORED
from arena.folders.packing import Packed, pack_file, pack_joined

MOST_LISTED = 10_000

_LISTING = TypeAdapter(Annotated[list[tuple[str, NonNegativeInt]], Field(max_length=MOST_LISTED)])


def drop_zone() -> dict[str, object]:
    """What its script needs in order to leave out what we would, before anything is sent."""
    rules = {"ignored": IGNORED, "megabytes": settings.UPLOAD_MB}
    return {"drop_zone": rules}


def dropped(request: HttpRequest) -> Packed:
    """A folder arrives as one file, with a listing of the paths and sizes of its parts."""
    file, listing = request.FILES.get("file"), request.POST.get("listing")
    if file is None or file.file is None:
        raise InputError(_("no file is chosen: drop your bot on the form, or choose it"))
    if not listing:
        return pack_file(file.name or "", file.file, settings.UPLOAD_MB)
    try:
        parts = _LISTING.validate_json(listing)
    except ValidationError:
        parts = []
    if not parts or sum(size for _name, size in parts) != file.size:
        raise InputError(_("the folder did not arrive whole: choose it again, or send a ZIP"))
    return pack_joined(parts, file.file, settings.UPLOAD_MB)
