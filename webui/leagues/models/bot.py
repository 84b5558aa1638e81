"""A bot, its versions, and its entries in leagues."""

from collections.abc import Sequence

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from webui.accounts.models import User
from webui.accounts.tokens import row_token
from webui.leagues.models.fields import MessageField
from webui.leagues.models.league import League, Member, new_salt

MAX_NAME_LENGTH = 60


class BotQuerySet(models.QuerySet["Bot"]):
    def create_with_version(self, **fields: object) -> "Bot":
        bot = self.create(**fields)
        bot.start_version(label="")
        return bot


class Bot(models.Model):
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    owners = models.ManyToManyField(User, related_name="bots")
    shared_with = models.ManyToManyField(Member, related_name="shared_bots")
    """Those of its owners who are so only through their group."""
    listed_in = models.ForeignKey(League, models.CASCADE, null=True, related_name="listed_bots")
    """Set if an organiser listed it in a league's settings. It is trusted, and has no owner."""
    house = models.CharField(max_length=40, blank=True)
    endpoint = models.CharField(max_length=300, blank=True)
    uploaded = models.BooleanField(default=False)
    """Whether we run it. Its version then has an `Upload`."""
    path = models.CharField(max_length=300, blank=True)
    """What a league's settings call the code that they upload. It is never opened from here."""
    is_secret = models.BooleanField(default=False)
    """A listed bot that cannot be challenged or watched while its league is sealed."""
    picks_ladders = models.BooleanField(default=False)
    """It was uploaded with no league named, and is to leave the ladders that it does not play."""
    gateway = models.CharField(max_length=300, blank=True)
    """Where the workers find it while it has dialled out."""
    gateway_seen_at = models.DateTimeField(null=True)
    """When that gateway last said so."""
    salt = models.CharField(max_length=32, default=new_salt)
    invitation_hash = models.CharField(max_length=64, blank=True)
    """Of the link that makes a co-owner, while there is one."""
    lost_an_owner = models.BooleanField(default=False)
    """Since it last answered. That changes its token, or may take away its claim code."""
    matches_per_day = models.PositiveIntegerField(null=True)
    retired = models.BooleanField(default=False)
    entered_again_at = models.DateTimeField(null=True)
    """When an owner last entered it in a league, after its submission."""

    # What it last said of itself.
    version = models.OneToOneField("Version", models.SET_NULL, null=True, related_name="+")
    games = models.JSONField(default=list)
    table_sizes = models.JSONField(default=list)
    max_matches = models.PositiveSmallIntegerField(default=1)
    described_at = models.DateTimeField(null=True)

    slow = models.BooleanField(default=False)
    """Whether it held a slot for long in its last match."""
    paused_at = models.DateTimeField(null=True)
    paused_reason = MessageField(default=str, blank=True)
    """For owners and organisers only, since it names the endpoint."""
    paused_details = MessageField(default=str, blank=True)
    """The same with whatever the bot itself wrote, which only its owners may read."""
    probe_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = BotQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("bot", args=[self.pk])

    @property
    def current_version(self) -> "Version":
        assert self.version is not None
        return self.version

    @property
    def secret(self) -> str:
        """What we send with every call. The database alone does not reveal it."""
        return salted_hmac("bot-bearer", self.salt, algorithm="sha256").hexdigest()[:32]

    @property
    def dials_out(self) -> bool:
        return not (self.house or self.endpoint or self.uploaded)

    @property
    def needs_claim(self) -> bool:
        """Whether its endpoint is taken on an author's word."""
        return not self.listed_in_id and bool(self.endpoint)

    @property
    def token(self) -> str:
        """What it dials out with. Whoever overhears the secret learns nothing of this."""
        return row_token("bot-token", self.pk, self.salt)

    def start_version(self, label: str) -> None:
        number = self.versions.count() + 1
        self.version = self.versions.create(number=number, label=label)
        self.save(update_fields=["version"])

    def current_leagues(self) -> models.QuerySet[League]:
        """Less those that it has left. An assignment may yet take a retired entry back."""
        retired = self.entries.filter(state=Entry.State.RETIRED)
        left = retired.exclude(league__in=League.objects.assignments()).values("league")
        return League.objects.in_play().filter(entries__bot=self).exclude(pk__in=left)

    def touch_leagues(self) -> None:
        League.objects.in_play().filter(entries__bot=self).touch()

    def drop_owner(self, owner: User) -> None:
        """A link or a token that they have kept would let them back in, so both stop working."""
        self.owners.remove(owner)
        self.shared_with.remove(*self.shared_with.filter(user=owner))
        self.invitation_hash = ""
        self.salt = new_salt() if self.dials_out else self.salt
        self.lost_an_owner = not self.uploaded
        self.save(update_fields=["invitation_hash", "salt", "lost_an_owner"])
        self.touch_leagues()


class Version(models.Model):
    """What a rating belongs to."""

    bot = models.ForeignKey(Bot, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    label = models.CharField(max_length=60, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bot", "number"], name="numbered_once")]

    def __str__(self) -> str:
        return f"version {self.number}"

    @property
    def is_used(self) -> bool:
        """One that is not may simply take a new label."""
        return self.participations.exists() or self.frozen_in.exists()


class EntryQuerySet(models.QuerySet["Entry"]):
    def store(self, entries: Sequence["Entry"], *fields: str) -> None:
        """Under `changing_leagues`. `bulk_update` would take minutes over 10,000."""
        self.bulk_create(
            entries, 1000, update_conflicts=True, update_fields=fields, unique_fields=["id"]
        )


class Entry(models.Model):
    class State(models.TextChoices):
        ACTIVE = "active", _("Active")
        RETIRED = "retired", _("Retired")
        DISQUALIFIED = "disqualified", _("Disqualified")

    league = models.ForeignKey(League, models.CASCADE, related_name="entries")
    bot = models.ForeignKey(Bot, models.CASCADE, related_name="entries")
    state = models.CharField(max_length=20, choices=State, default=State.ACTIVE)

    credited = models.JSONField(null=True)
    """The ids of its owners when the entries closed. Grades go to them, whoever owns it later."""
    kept_by = models.ManyToManyField(Member, related_name="kept_entries")
    """Members whose mark this is, although no account of theirs need own the bot."""
    unranked_as = models.CharField(max_length=20, blank=True)
    """If it was away or off the roster when the league ended."""
    frozen = models.ForeignKey(Version, models.CASCADE, null=True, related_name="frozen_in")
    """At the start of a tournament, and at the end of a ladder."""

    # For tournaments.
    seed = models.PositiveIntegerField(null=True)
    """Given at the start, to those that take part."""
    reference = models.BooleanField(default=False)
    worth = models.FloatField(null=True)
    needs = models.FloatField(null=True)
    absent_since = models.DateTimeField(null=True)
    byes = models.JSONField(default=list)
    """The rounds of a Swiss that it sat out, for a point each."""

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["seed", "id"]
        constraints = [models.UniqueConstraint(fields=["league", "bot"], name="entered_once")]

    def __str__(self) -> str:
        return f"{self.bot} in {self.league}"

    @property
    def is_active(self) -> bool:
        return self.state == Entry.State.ACTIVE

    @property
    def author_ids(self) -> list[int]:
        owners = [owner.pk for owner in self.bot.owners.all()]
        return owners if self.credited is None else self.credited

    @property
    def version(self) -> Version:
        """The one that plays here."""
        return self.frozen or self.bot.current_version
