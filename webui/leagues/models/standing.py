"""What the scheduler has worked out from the results, for pages to read as it is."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from webui.leagues.models.bot import Bot, Version
from webui.leagues.models.league import League


class Standing(models.Model):
    class Status(models.TextChoices):
        RANKED = "ranked", _("Ranked")
        REFERENCE = "reference", _("Reference")
        AWAY = "away", _("Away for over a week")
        RETIRED = "retired", _("Retired")
        DISQUALIFIED = "disqualified", _("Disqualified")

    league = models.ForeignKey(League, models.CASCADE, related_name="standings")
    position = models.PositiveIntegerField()
    """Its line in the table, ranked or not."""
    bot = models.ForeignKey(Bot, models.CASCADE, related_name="standings")
    version = models.ForeignKey(Version, models.CASCADE, related_name="+")
    status = models.CharField(max_length=20, choices=Status)
    group = models.PositiveIntegerField(default=1)
    """On a ladder, bots that have not met, even through others, are ranked apart."""
    rank = models.PositiveIntegerField(null=True)

    rating = models.FloatField()
    low = models.FloatField()
    high = models.FloatField()
    provisional = models.BooleanField()
    chance_above_next = models.FloatField(null=True)

    matches = models.PositiveIntegerField()
    games = models.PositiveIntegerField()
    score = models.FloatField()
    """Its share of the points in those games; in a tournament, walkovers count too."""
    points = models.FloatField(null=True)
    tie_break = models.FloatField(null=True)
    versus = models.JSONField()
    """For each opponent's id, the points and the games against it."""

    class Meta:
        ordering = ["league_id", "position"]
        constraints = [models.UniqueConstraint(fields=["league", "bot"], name="one_standing_each")]

    def __str__(self) -> str:
        return f"{self.bot} in {self.league}"


class RatingPoint(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="history")
    version = models.ForeignKey(Version, models.CASCADE, related_name="history")
    at = models.DateTimeField(auto_now_add=True)
    rating = models.FloatField()
    low = models.FloatField()
    high = models.FloatField()
    games = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.rating:.0f} after {self.games} games"
