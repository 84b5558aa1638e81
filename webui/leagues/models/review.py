"""A review of one bot's moves in one match, for its owners alone."""

from django.db import models

from webui.leagues.models.match import Participation


class Review(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    participation = models.OneToOneField(Participation, models.CASCADE, primary_key=True)
    state = models.CharField(max_length=20, choices=State, default=State.WAITING, db_index=True)
    asked_at = models.DateTimeField(auto_now_add=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    token = models.UUIDField(null=True)
    lease_until = models.DateTimeField(null=True)
    percent = models.PositiveSmallIntegerField(default=0)

    games = models.PositiveIntegerField(default=0)
    """How many it looked at, from the first."""
    mistakes = models.JSONField(default=list)
    """The worst first. Each has the fields of `arena.review.Mistake`, less the bot's name."""

    def __str__(self) -> str:
        return f"review of participation {self.pk}"

    @property
    def is_pending(self) -> bool:
        return self.state in (Review.State.WAITING, Review.State.RUNNING)
