"""What a refit has worked out from the results, for pages to read as it is."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from webui.leagues.models.bot import Bot, Version
from webui.leagues.models.league import League


class Standing(models.Model):
    class Status(models.TextChoices):
        RANKED = "ranked", _("Ranked")
        REFERENCE = "reference", _("Reference")
        WAITING = "waiting", _("No result yet")
        NEVER_PLAYED = "never played", _("Never played")
        OFF_THE_ROSTER = "off the roster", _("Off the roster")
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
    to_play = models.PositiveIntegerField(default=0)
    """In a tournament: its matches that are on their way."""
    owed = models.PositiveIntegerField(default=0)
    """Its matches that have no result and are not on their way. Each is worth 0 meanwhile."""
    fresh_deals = models.BooleanField(default=False)
    """Whether its mark is from other deals than those that its gauntlet's entrants share."""
    byes = models.JSONField(default=list)
    versus = models.JSONField()
    """For each opponent's id, the points and the games against it."""
    against = models.JSONField(default=list)
    """In a gauntlet: the fields of a `standings.marking.Against` for each reference."""

    class Meta:
        ordering = ["league_id", "position"]
        constraints = [models.UniqueConstraint(fields=["league", "bot"], name="one_standing_each")]
        indexes = [models.Index(fields=["league", "position"])]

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


class LadderFit(models.Model):
    """What the scheduler needs of the latest fit, to choose a ladder's tables."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="+")
    revision = models.PositiveBigIntegerField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"fit of league {self.pk}"


class Refit(models.Model):
    """A league's place in the queue of refits, and the lease of the worker that has taken it."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="+")
    revision = models.PositiveBigIntegerField(null=True)
    """The one that has been asked for, until that refit is over."""
    token = models.UUIDField(null=True)
    lease_until = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    seconds = models.FloatField(default=0)
    """How long the last one took."""

    def __str__(self) -> str:
        return f"refit of league {self.pk}"
