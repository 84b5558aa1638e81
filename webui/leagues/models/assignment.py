"""What is handed in to an assignment, and who has longer to do so."""

from django.db import models

from webui.leagues.models.bot import Entry
from webui.leagues.models.league import League, Member
from webui.leagues.models.upload import Upload


class HandIn(models.Model):
    """Code that was put forward for marking. The latest that counts, and works, is frozen."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="hand_ins")
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="hand_ins")
    at = models.DateTimeField()
    """When its last byte arrived."""
    by_staff = models.BooleanField(default=False)
    """If so it counts whatever the deadline,"""
    withdrawn = models.BooleanField(default=False)
    """unless they have undone it."""
    settled = models.BooleanField(default=False, db_index=True)
    """Whether the scheduler has taken it into account, once its deadline had passed."""

    class Meta:
        ordering = ["at", "id"]

    def __str__(self) -> str:
        return f"upload {self.upload_id} at {self.at:%Y-%m-%d %H:%M:%S}"


class Extension(models.Model):
    """A later deadline for a member, and for their group."""

    league = models.ForeignKey(League, models.CASCADE, related_name="extensions")
    member = models.ForeignKey(Member, models.CASCADE, related_name="extensions")
    until = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "member"], name="one_extension_each")
        ]

    def __str__(self) -> str:
        return f"{self.member} until {self.until:%Y-%m-%d %H:%M}"
