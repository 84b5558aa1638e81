"""A visitor's game, as it is kept between two moves."""

import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Sitting(models.Model):
    token = models.CharField(max_length=32, primary_key=True, default=new_token)
    """Whoever has the link holds the cards."""
    game = models.CharField(max_length=40)
    rules_version = models.PositiveSmallIntegerField()
    seats = models.PositiveSmallIntegerField()
    teams = models.BooleanField()
    opponent = models.CharField(max_length=40)
    seed = models.BinaryField()
    moves = models.JSONField(default=list)
    """Every decision so far, the bots' too, in the rules' notation."""
    used_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"a visitor's game of {self.game}"

    def get_absolute_url(self) -> str:
        return reverse("sitting", args=[self.token])
