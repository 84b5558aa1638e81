"""A league, its roster and its staff."""

import secrets
from datetime import datetime, timedelta
from typing import Self

from django.db import models, transaction
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from arena.games import GAMES
from arena.games.game import Game, Move, Seating
from arena.games.missing import MissingGame
from arena.match.clock import TimeControl
from arena.match.plan import Plan
from webui.accounts.models import User


def new_salt() -> str:
    return secrets.token_hex(16)


class LeagueQuerySet(models.QuerySet["League"]):
    def in_play(self) -> Self:
        """Those that still follow what happens to their bots and their roster."""
        return self.filter(ended_at=None)

    def unarchived(self) -> Self:
        return self.filter(archived_at=None)

    def on_the_roster_of(self, league_id: int) -> Self:
        return self.filter(Q(pk=league_id, roster_from=None) | Q(roster_from=league_id))

    def sealed(self) -> Self:
        """Those of which `League.is_sealed` holds."""
        seals = Q(deals=League.Deals.SAME) | Q(hold_marks=True)
        return self.filter(seals, format=League.Format.GAUNTLET, unsealed_at=None)

    def assignments(self) -> Self:
        return self.filter(format=League.Format.GAUNTLET, accepts=League.Entries.UPLOADED)

    def touch(self) -> None:
        """Have the standings worked out again. Those of a finished league never are."""
        self.exclude(state=League.State.FINISHED).update(revision=F("revision") + 1)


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

    class Entries(models.TextChoices):
        ANY = "any", _("Any bot")
        UPLOADED = "uploaded", _("Only uploaded bots")

    class Deals(models.TextChoices):
        FRESH = "fresh", _("A fresh deal for each game")
        SAME = "same", _("The same deals from each seat")

    class Start(models.TextChoices):
        AUTOMATIC = "automatic", _("By itself")
        MANUAL = "manual", _("When an organiser says so")

    class State(models.TextChoices):
        """Its phase. Only `webui.leagues.schedule.phases` changes it."""

        WAITING = "waiting", _("Not started")
        RUNNING = "running", _("Playing")
        IDLE = "idle", _("Up to date")
        BETWEEN_ROUNDS = "between-rounds", _("Between rounds")
        COUNTING = "counting", _("Counting the results")
        FINISHED = "finished", _("Finished")

    class RatingMethod(models.TextChoices):
        """How the intervals are worked out: see docs/reference/ratings.md."""

        EXACT = "exact"
        SAMPLED = "sampled"

    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=80)
    description = models.TextField(blank=True)
    instructions = models.TextField(blank=True)
    game = models.CharField(max_length=40)
    format = models.CharField(max_length=20, choices=Format)
    players = models.PositiveSmallIntegerField()
    teams = models.BooleanField()
    games_per_match = models.PositiveIntegerField()
    move_time = models.DurationField()
    bank = models.DurationField()
    match_time = models.DurationField()
    carry_over = models.BooleanField(default=True)
    """False in a tournament that started when unused move time was lost. It is not a setting."""
    access = models.CharField(max_length=20, choices=Access)
    accepts = models.CharField(max_length=20, choices=Entries, default=Entries.ANY)
    """The setting `entries`."""
    deals = models.CharField(max_length=20, choices=Deals, default=Deals.FRESH)
    roster_from = models.ForeignKey("self", models.PROTECT, null=True, related_name="borrowers")
    max_owners = models.PositiveSmallIntegerField(null=True)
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
    hide_marks = models.BooleanField(default=False)
    hold_marks = models.BooleanField(default=False)

    state = models.CharField(max_length=20, choices=State, default=State.WAITING)
    paused = models.BooleanField(default=False)
    archived_at = models.DateTimeField(null=True)
    """While it is set, the league plays nothing and nobody can change it."""
    awaits_roster = models.BooleanField(default=False)
    """It is the copy of a league that had a roster, so it counts as having one from the start."""
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    """From then on, only a ruling changes who is ranked, with which version, and for whom."""
    earlier_rules = models.BooleanField(default=False)
    """Whether its standings are still those with which release 0.1.0 finished it."""
    released_round = models.PositiveIntegerField(default=0)
    """The latest round that may be played, where rounds wait for the organiser."""
    released_at = models.DateTimeField(null=True)
    """When play last began or resumed. An absent bot's grace starts no earlier."""
    deal_secret = models.CharField(max_length=64, blank=True)
    """Where a gauntlet's shared deals come from. Only `matches.dealing` reads or writes it."""
    unsealed_at = models.DateTimeField(null=True)
    """When its sealed matches, and any marks that it held back, were released."""
    revision = models.PositiveBigIntegerField(default=1)
    """Counts the changes that may alter the standings."""
    rated_revision = models.PositiveBigIntegerField(default=0)
    """The revision that the stored standings are of."""
    rating_method = models.CharField(max_length=20, choices=RatingMethod, default="exact")
    """That of the stored standings."""

    objects = LeagueQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.slug])

    @property
    def rules(self) -> Game[Move]:
        return GAMES.get(self.game) or MissingGame(self.game)

    @property
    def game_is_missing(self) -> bool:
        """Its plug-in has been removed. It plays nothing until that is back."""
        return self.game not in GAMES

    @property
    def seating(self) -> Seating:
        return Seating(self.players, self.teams)

    @property
    def course_id(self) -> int:
        """A course is the leagues of one roster. This is the id of the one that holds it."""
        return self.roster_from_id or self.pk

    @property
    def roster(self) -> "models.QuerySet[Member]":
        """Its own members, or those of the league whose roster it shares."""
        return Member.objects.filter(league=self.course_id)

    @property
    def is_ladder(self) -> bool:
        return self.format == League.Format.LADDER

    @property
    def takes_only_uploads(self) -> bool:
        return self.accepts == League.Entries.UPLOADED

    @property
    def is_gauntlet(self) -> bool:
        return self.format == League.Format.GAUNTLET

    @property
    def is_assignment(self) -> bool:
        """Whether code is handed in by a deadline, and marked."""
        return self.is_gauntlet and self.takes_only_uploads

    @property
    def deadline(self) -> datetime | None:
        """An assignment's, for those with no extension. None until its start, if it has no date."""
        return self.opens or self.started_at

    @property
    def has_same_deals(self) -> bool:
        return self.deals == League.Deals.SAME

    @property
    def shares_deals(self) -> bool:
        """Whether every entrant gets the same deals as every other."""
        return self.has_same_deals and self.is_gauntlet

    @property
    def seals(self) -> bool:
        """Whether its matches are sealed until they are released."""
        return self.shares_deals or self.hold_marks

    @property
    def is_sealed(self) -> bool:
        return self.seals and self.unsealed_at is None

    @property
    def is_holding_marks(self) -> bool:
        return self.hold_marks and self.is_sealed

    @property
    def has_a_roster(self) -> bool:
        """Even one that is empty today."""
        own = Member.with_removed.filter(league=self)
        return bool(self.roster_from_id) or self.awaits_roster or own.exists()

    @property
    def is_archived(self) -> bool:
        return self.archived_at is not None

    @property
    def has_closed(self) -> bool:
        return self.closes is not None and self.closes <= timezone.now()

    @property
    def is_early(self) -> bool:
        return self.opens is not None and timezone.now() < self.opens

    @property
    def is_rated(self) -> bool:
        """Whether the stored standings are up to date."""
        return self.rated_revision == self.revision

    @property
    def takes_entries(self) -> bool:
        if self.is_archived or self.game_is_missing:
            return False
        if self.is_assignment and self.opens and not self.seed_from_id:
            return self.is_early
        return not self.has_closed and (
            self.is_ladder or not (self.started_at or self.seed_from_id)
        )

    @property
    def waits_for_organiser(self) -> bool:
        waiting = self.state in (League.State.WAITING, League.State.BETWEEN_ROUNDS)
        return waiting and not (self.is_early or self.is_archived or self.game_is_missing)

    def new_plan(self) -> Plan:
        """With a fresh seed, a fresh id, and a deal for each game."""
        move_time, bank, match_time = map(
            timedelta.total_seconds, (self.move_time, self.bank, self.match_time)
        )
        clock = TimeControl(move_time, bank=bank, match_time=match_time, carry_over=self.carry_over)
        return Plan(self.rules, self.seating, self.games_per_match, clock)

    def touch(self, **changes: object) -> None:
        """Store only `changes`, since workers write to this row too, and ask for new standings."""
        row = League.objects.filter(pk=self.pk)
        with transaction.atomic(savepoint=False):
            if changes:
                row.update(**changes)
            row.touch()
        self.refresh_from_db()


class PresentMembers(models.Manager["Member"]):
    def get_queryset(self) -> "models.QuerySet[Member]":
        return super().get_queryset().filter(removed=False)


class Member(models.Model):
    """A line of a roster. Only staff see the name; public pages show the pseudonym."""

    league = models.ForeignKey(League, models.CASCADE, related_name="members")
    name = models.CharField(max_length=200)
    identifier = models.CharField(max_length=200, blank=True)
    email = models.CharField(max_length=254, blank=True)
    """For the organiser's mail merge. We send nothing to it."""
    pseudonym = models.CharField(max_length=60)
    group = models.CharField(max_length=100, blank=True)
    """Members with the same one share a bot and a mark."""
    columns = models.JSONField(default=dict)
    """Their cells of the roster's file by its headings, as they came, for the gradebook."""
    salt = models.CharField(max_length=32, default=new_salt)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="memberships")
    removed = models.BooleanField(default=False)
    """The row is kept, with its marks, so that the removal can be undone."""

    objects = PresentMembers()
    with_removed = models.Manager()  # noqa: DJ012 - the first manager is the default

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["league", "user"], name="one_membership_each"),
        ]

    def __str__(self) -> str:
        return self.pseudonym


class Staff(models.Model):
    """The right to manage the leagues of one roster, and nothing else."""

    league = models.ForeignKey(League, models.CASCADE, related_name="staff")
    """The one that holds the roster."""
    user = models.ForeignKey(User, models.CASCADE, related_name="staff_of")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["league", "user"], name="staff_once")]

    def __str__(self) -> str:
        return f"{self.user} in {self.league}"
