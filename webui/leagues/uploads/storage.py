"""Keeping bots' code in the database, within each owner's allowance."""

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet, Sum

from arena.errors import InputError
from arena.folders.packing import Packed
from arena.messages import Phrase
from arena.sandbox.client import Code
from webui.accounts.models import User
from webui.leagues.models import Bot, Entry, HandIn, Participation, Source, SourcePiece, Upload

_FULL = Phrase(
    "upload-storage-full",
    "the code that your bots play with comes to over %(megabytes)d MB: retire one, or upload less",
)


def store(packed: Packed) -> Source:
    """Under `changing_leagues`, as is all that changes what is stored."""
    data, size = memoryview(packed.data), SourcePiece.SIZE
    source, is_new = Source.objects.get_or_create(pk=packed.sha256, defaults={"size": len(data)})
    for number, start in enumerate(range(0, len(data), size) if is_new else ()):
        source.pieces.create(number=number, data=data[start : start + size])
    return source


def code_of(upload: Upload) -> Code:
    return Code(upload.sha256, lambda: b"".join(Source(pk=upload.sha256).pieces_in_order()))


def make_room(owner: User) -> None:
    """Delete their oldest code that nothing needs, until the rest is within the allowance."""
    theirs = Upload.objects.filter(version__bot__owners=owner).exclude(source=None)
    spare = iter(theirs.exclude(_is_needed()).order_by("pk"))
    while not owner.is_organiser and _bytes(theirs) > settings.STORAGE_PER_OWNER_MB * 10**6:
        if (oldest := next(spare, None)) is None:
            raise InputError(_FULL(megabytes=settings.STORAGE_PER_OWNER_MB))
        Upload.objects.filter(pk=oldest.pk).update(source=None)
        delete_unused_sources()


def delete_unused_sources() -> None:
    Source.objects.filter(uploads=None).delete()


def _is_needed() -> Q:
    """A tournament's code is kept for good, so that its matches can be played again."""
    playing = Bot.objects.filter(retired=False, uploaded=True).values("version")
    frozen = Entry.objects.exclude(frozen=None).values("frozen")
    works = HandIn.objects.filter(upload__state=Upload.State.READY, withdrawn=False)
    later = works.filter(entry=OuterRef("entry"), pk__gt=OuterRef("pk"))
    # One that was marked stays too, for an undoing to go back to.
    handed_in = works.filter(~Exists(later) | Exists(_marked())).values("upload")
    needed = Q(pk__in=playing) | Q(pk__in=frozen) | Q(pk__in=handed_in)
    return Q(state__in=Upload.PENDING) | needed


def _marked() -> QuerySet[Participation]:
    here = {"version": OuterRef("upload"), "match__league": OuterRef("entry__league")}
    return Participation.objects.filter(match__rated=True, **here)


def _bytes(uploads: QuerySet[Upload]) -> int:
    sources = Source.objects.filter(pk__in=uploads.values("source"))
    total: int = sources.aggregate(total=Sum("size", default=0))["total"]
    return total
