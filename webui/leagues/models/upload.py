"""Code that authors have handed in, for us to run."""

from collections.abc import Iterator
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from webui.leagues.models.bot import Version
from webui.leagues.models.fields import MessageField


class Source(models.Model):
    """A bot's files, as a ZIP. Equal files are stored once."""

    sha256 = models.CharField(max_length=64, primary_key=True)
    size = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return self.sha256

    def pieces_in_order(self) -> Iterator[bytes]:
        rows = SourcePiece.objects.filter(source=self.pk).order_by("number")
        return map(bytes, rows.values_list("data", flat=True).iterator(2))


class SourcePiece(models.Model):
    """A row is held whole by the database's driver and by a backup, so none is large."""

    SIZE = 2**21

    source = models.ForeignKey(Source, models.CASCADE, related_name="pieces")
    number = models.PositiveSmallIntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "number"], name="one_piece_each")]

    def __str__(self) -> str:
        return f"piece {self.number}"


class UploadQuerySet(models.QuerySet["Upload"]):
    def pending(self) -> Self:
        return self.filter(state__in=Upload.PENDING)


class Upload(models.Model):
    """The code of a version, and what came of building and trying it."""

    class State(models.TextChoices):
        QUEUED = "queued", _("Waiting its turn")
        BUILDING = "building", _("Being built")
        TRIAL = "trial", _("On trial")
        READY = "ready", _("Ready")
        FAILED = "failed", _("Failed")

    PENDING = (State.QUEUED, State.BUILDING, State.TRIAL)

    version = models.OneToOneField(Version, models.CASCADE, primary_key=True)
    sha256 = models.CharField(max_length=64)
    source = models.ForeignKey(Source, models.PROTECT, null=True, related_name="uploads")
    """None once it has been deleted, to make room for its owner's later ones."""
    runtime = models.CharField(max_length=60)
    chosen_at = models.DateTimeField(null=True)
    """When it was last handed in, or gone back to. The latest that is ready plays."""

    state = models.CharField(max_length=20, choices=State, default=State.QUEUED, db_index=True)
    reason = MessageField(default=str, blank=True)
    """Why it failed, or what it waits for. It holds none of the bot's own words."""
    output = models.TextField(blank=True)
    """What the compiler or the bot wrote, which only its owners may read."""
    image_id = models.CharField(max_length=100, blank=True)

    # What it said of itself in its trial.
    games = models.JSONField(default=list)
    table_sizes = models.JSONField(default=list)

    token = models.UUIDField(null=True)
    lease_until = models.DateTimeField(null=True)
    not_before = models.DateTimeField(null=True)
    sent_at = models.DateTimeField(null=True)
    taken_at = models.DateTimeField(null=True)

    objects = UploadQuerySet.as_manager()

    def __str__(self) -> str:
        return f"upload {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("upload", args=[self.version.bot_id, self.version.number])

    @property
    def is_pending(self) -> bool:
        return self.state in Upload.PENDING
