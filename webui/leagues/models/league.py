"""A league, its roster, and the record of what its organisers did."""

import secrets
from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from arena.games import GAMES
from arena.games.game import Game, Move, Seating
from arena.match.clock import TimeControl
from arena.match.plan import Plan
from webui.accounts.models import User, Visitor


def new_salt() -> str:
    return secrets.token_hex(16)


def _joined_by(user: User) -> Q:
    rosters = Member.objects.filter(user=user).values("league")
    return Q(pk__in=rosters) | Q(roster_from__in=rosters)


class LeagueQuerySet(models.QuerySet["League"]):
    def visible_to(self, visitor: Visitor) -> Self:
        public = ~Q(access=League.Access.PRIVATE)
        if not isinstance(visitor, User):
            return self.filter(public)
        if visitor.is_organiser:
            return self
        playing = Q(entries__bot__owners=visitor, entries__state__in=["active", "retired"])
        return self.filter(public | _joined_by(visitor) | Q(pk__in=League.objects.filter(playing)))

    def taking_entries_from(self, user: User) -> Self:
        unstarted = Q(started_at=None, seed_from=None)
        accepting = self.filter(Q(format=League.Format.LADDER) | unstarted)
        accepting = accepting.exclude(closes__lte=timezone.now())
        if user.is_organiser:
            return accepting
        return accepting.filter(Q(access=League.Access.OPEN) | _joined_by(user))

    def touch(self) -> None:
        """Have the scheduler work out the standings again."""
        self.update(revision=F("revision") + 1)


class League(models.Model):
    """The settings are those of a league file: see `webui.leagues.config.spec`."""

    class Format(models.TextChoices):
        LADDER = "ladder", _("Ladder")
        ROUND_ROBIN = "round-robin", _("Round robin")
        SWISS = "swiss", _("Swiss")
        KNOCKOUT = "knockout", _("Knockout")
        GAUNTLET = "gauntlet", _("Gauntlet")

    class Access(models.TextChoices):
        OPEN = "open", _("Open to all")
        INVITATION = "invitation", _("By invitation")
        PRIVATE = "private", _("Private")

    class Start(models.TextChoices):
        AUTOMATIC = "automatic", _("By itself")
        MANUAL = "manual", _("When an organiser says so")

    class State(models.TextChoices):
        WAITING = "waiting", _("Not started")
        RUNNING = "running", _("Playing")
        IDLE = "idle", _("Up to date")
        BETWEEN_ROUNDS = "between-rounds", _("Between rounds")
        FINISHED = "finished", _("Finished")

    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=80)
    description = models.TextField(blank=True)
    game = models.CharField(max_length=40)
    format = models.CharField(max_length=20, choices=Format)
    players = models.PositiveSmallIntegerField()
    teams = models.BooleanField()
    games_per_match = models.PositiveIntegerField()
    move_time = models.DurationField()
    bank = models.DurationField()
    match_time = models.DurationField()
    access = models.CharField(max_length=20, choices=Access)
    roster_from = models.ForeignKey("self", models.PROTECT, null=True, related_name="borrowers")
    opens = models.DateTimeField(null=True)
    closes = models.DateTimeField(null=True)

    precision = models.PositiveIntegerField()
    matches_per_version = models.PositiveIntegerField()
    versions_per_day = models.PositiveIntegerField()
    lost_connections_per_day = models.PositiveIntegerField(default=0)

    grace = models.DurationField()
    rounds = models.PositiveSmallIntegerField(null=True)
    start = models.CharField(max_length=20, choices=Start)
    wait_between_rounds = models.BooleanField()
    seed_from = models.ForeignKey("self", models.PROTECT, null=True, related_name="finals")
    qualifiers = models.PositiveSmallIntegerField(null=True)

    state = models.CharField(max_length=20, choices=State, default=State.WAITING)
    paused = models.BooleanField(default=False)
    started_at = models.DateTimeField(null=True)
    released_round = models.PositiveIntegerField(default=0)
    """The latest round that may be played, where rounds wait for the organiser."""
    released_at = models.DateTimeField(null=True)
    """When play last began or resumed. An absent bot's grace starts no earlier."""
    revision = models.PositiveBigIntegerField(default=1)
    """Counts the changes that may alter the standings."""
    rated_revision = models.PositiveBigIntegerField(default=0)
    """The revision that the stored standings are of."""

    objects = LeagueQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.slug])

    @property
    def rules(self) -> Game[Move]:
        return GAMES[self.game]

    @property
    def seating(self) -> Seating:
        return Seating(self.players, self.teams)

    @property
    def roster(self) -> "models.QuerySet[Member]":
        """Its own members, or those of the league whose roster it shares."""
        return Member.objects.filter(league=self.roster_from_id or self.pk)

    def admits(self, user: User) -> bool:
        return self.access == League.Access.OPEN or (
            user.is_organiser or self.roster.filter(user=user).exists()
        )

    @property
    def is_ladder(self) -> bool:
        return self.format == League.Format.LADDER

    @property
    def has_closed(self) -> bool:
        return self.closes is not None and self.closes <= timezone.now()

    @property
    def is_early(self) -> bool:
        return self.opens is not None and timezone.now() < self.opens

    @property
    def takes_entries(self) -> bool:
        return not self.has_closed and (
            self.is_ladder or not (self.started_at or self.seed_from_id)
        )

    @property
    def waits_for_organiser(self) -> bool:
        waiting = self.state in (League.State.WAITING, League.State.BETWEEN_ROUNDS)
        return waiting and not self.is_early

    def new_plan(self) -> Plan:
        """With a fresh seed and a fresh id."""
        move_time, bank, match_time = map(
            timedelta.total_seconds, (self.move_time, self.bank, self.match_time)
        )
        clock = TimeControl(move_time=move_time, bank=bank, match_time=match_time)
        return Plan(self.rules, self.seating, self.games_per_match, clock)

    def touch(self, **changes: object) -> None:
        """Store only `changes`, since workers write to this row too, and ask for new standings."""
        League.objects.filter(pk=self.pk).update(revision=F("revision") + 1, **changes)
        self.refresh_from_db()


class Member(models.Model):
    """A line of a roster. Only organisers see the name; public pages show the pseudonym."""

    league = models.ForeignKey(League, models.CASCADE, related_name="members")
    name = models.CharField(max_length=200)
    identifier = models.CharField(max_length=200, blank=True)
    email = models.CharField(max_length=254, blank=True)
    """For the organiser's mail merge. We send nothing to it."""
    pseudonym = models.CharField(max_length=60)
    salt = models.CharField(max_length=32, default=new_salt)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="memberships")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["league", "user"], name="one_membership_each"),
        ]

    def __str__(self) -> str:
        return self.pseudonym


class Ruling(models.Model):
    """Something that an organiser did, for all who can see the league to read."""

    league = models.ForeignKey(League, models.CASCADE, related_name="rulings")
    made_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    automatic = models.BooleanField(default=False)
    """True if it followed from the league's settings."""
    made_at = models.DateTimeField(auto_now_add=True)
    action = models.TextField()
    reason = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.action
