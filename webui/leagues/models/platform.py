"""How the platform itself is doing, for its organisers."""

from datetime import timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models.functions import Now
from django.utils.translation import gettext_lazy as _

from webui.leagues.models.fields import MessageField
from webui.leagues.models.league import League
from webui.leagues.models.match import Match


class ServiceQuerySet(models.QuerySet["Service"]):
    def alive(self) -> Self:
        return self.filter(seen_at__gt=Now() - timedelta(seconds=settings.LEASE_SECONDS))


class Service(models.Model):
    """A process of ours, which says a few times in each lease that it is there."""

    class Kind(models.TextChoices):
        SCHEDULER = "scheduler", _("Scheduler")
        WORKER = "worker", _("Worker")
        GATEWAY = "gateway", _("Gateway")
        RUNNER = "runner", _("Runner")

    name = models.CharField(max_length=300, unique=True)
    """Its host and its process id."""
    kind = models.CharField(max_length=20, choices=Kind)
    slots = models.PositiveIntegerField(default=0)
    """How many matches it can referee at once."""
    seen_at = models.DateTimeField()
    facts = models.JSONField(default=dict)
    """What a runner says of itself."""
    problem = MessageField(default=str, blank=True)
    """Why a runner does not work."""

    objects = ServiceQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"


class Incident(models.Model):
    """A fault of ours. No bot was charged for it."""

    class Kind(models.TextChoices):
        WORKER_LOST = "worker-lost", _("A worker stopped during a match")
        ATTEMPT_FAILED = "attempt-failed", _("We failed during a match")
        BROKER_DOWN = "broker-down", _("The broker was down")
        LEAGUE_FAILED = "league-failed", _("A league could not be advanced")
        DUTY_FAILED = "duty-failed", _("One of the scheduler's duties failed")
        LOG_UNREADABLE = "log-unreadable", _("A stored log cannot be read")
        RUNNER_FAILED = "runner-failed", _("The runner of uploaded bots failed")
        OVERLOADED = "overloaded", _("A worker's machine was overloaded")

    at = models.DateTimeField(auto_now_add=True, db_index=True)
    kind = models.CharField(max_length=20, choices=Kind)
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="incidents")
    detail = models.TextField(blank=True)
    """One line, in English, for organisers only."""

    def __str__(self) -> str:
        return self.get_kind_display()


class Failure(models.Model):
    """Something of ours that failed when it was last tried. The row goes when it works again."""

    class Duty(models.TextChoices):
        ADVANCE = "advance", _("Drawing matches")
        REFIT = "refit", _("Working out the standings")
        PRUNE = "prune", _("Pruning old replays")
        REQUEUE = "requeue", _("Taking back the matches of lost workers")
        PROBE = "probe", _("Asking whether bots are there")
        SEND = "send", _("Sending matches to the workers")
        TIDY = "tidy", _("Deleting expired rows")

    duty = models.CharField(max_length=20, choices=Duty)
    league = models.ForeignKey(League, models.CASCADE, null=True, related_name="failures")
    since = models.DateTimeField(auto_now_add=True)
    detail = models.TextField()
    """One line, in English, for organisers only."""

    def __str__(self) -> str:
        return f"{self.duty}: {self.detail}"
