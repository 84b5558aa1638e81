"""In the database, so that a limit holds across processes and restarts."""

from django.db import models


class Tally(models.Model):
    """How often somebody has done one thing, in a period that began when they first did it."""

    key = models.CharField(max_length=64, primary_key=True)
    """A keyed hash of the thing and of who did it, so that no address is stored."""
    count = models.PositiveIntegerField(default=0)
    until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.until:%H:%M}"
