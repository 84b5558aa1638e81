"""A match, from the queue to its log."""

from collections.abc import Sequence
from typing import Any, Self

from django.db import models, transaction
from django.db.models import Prefetch
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from arena.match.record import Note
from webui.leagues.models.bot import Bot, Version
from webui.leagues.models.fields import MessageField
from webui.leagues.models.league import League


class MatchQuerySet(models.QuerySet["Match"]):
    def unfinished(self) -> Self:
        return self.filter(state__in=Match.UNFINISHED)

    def counting(self) -> Self:
        """Those whose results make the standings."""
        return self.filter(state__in=Match.DECIDED, rated=True, void=False)

    def with_bots(self) -> Self:
        seats = Participation.objects.select_related("bot", "version")
        return self.select_related("league").prefetch_related(Prefetch("participations", seats))

    def queue(
        self, league: League, bot_ids: Sequence[int], round_number: int = 0, *, rated: bool = True
    ) -> "Match":
        return self.queue_all(league, [bot_ids], round_number, rated=rated)[0]

    def queue_all(
        self,
        league: League,
        tables: Sequence[Sequence[int]],
        round_number: int = 0,
        *,
        rated: bool = True,
    ) -> list["Match"]:
        with transaction.atomic(savepoint=False):
            matches = self.bulk_create(
                Match(league=league, round=round_number, rated=rated) for _ in tables
            )
            Participation.objects.bulk_create(
                Participation(match=match, position=position, bot_id=bot_id)
                for match, table in zip(matches, tables, strict=True)
                for position, bot_id in enumerate(table)
            )
        return matches


class Match(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued", _("Queued")
        RUNNING = "running", _("Playing")
        DONE = "done", _("Done")
        WALKOVER = "walkover", _("Walkover")
        CANCELLED = "cancelled", _("Cancelled")
        HELD = "held", _("Waiting for an organiser")

    DECIDED = (State.DONE, State.WALKOVER)
    UNFINISHED = (State.QUEUED, State.RUNNING, State.HELD)

    league = models.ForeignKey(League, models.CASCADE, related_name="matches")
    round = models.PositiveIntegerField(default=0)
    """0 outside tournaments."""
    rated = models.BooleanField(default=True)
    """False for a challenge, which borrows the league's settings and nothing more."""
    void = models.BooleanField(default=False)
    replaces = models.ForeignKey("self", models.CASCADE, null=True, related_name="replays")
    """That match becomes void when this one has a result, and not before."""
    cut_short = models.BooleanField(default=False)
    """Whether it was still to be played when its tournament closed."""
    fresh_deals = models.BooleanField(default=False)
    """Whether it was kept from its gauntlet's shared deals, because those had been released."""
    state = models.CharField(max_length=20, choices=State, default=State.QUEUED)
    remark = MessageField(default=str, blank=True)
    """Why it is not simply queued, running or done. Public."""
    games = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)
    finished_at = models.DateTimeField(null=True, db_index=True)

    attempts = models.PositiveSmallIntegerField(default=0)
    token = models.UUIDField(null=True)
    """Names the running attempt. A worker writes nothing unless it still has this."""
    lease_until = models.DateTimeField(null=True)
    not_before = models.DateTimeField(null=True)
    sent_at = models.DateTimeField(null=True)
    """When it was last sent to the broker."""

    objects = MatchQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["state", "league"]),
            models.Index(fields=["league", "-id"]),
            models.Index(fields=["league", "-round"]),
        ]

    def __str__(self) -> str:
        return f"match {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    @property
    def sealed(self) -> bool:
        """From the visitor for whom `members.access` fetched it."""
        return bool(getattr(self, "_sealed", False))

    @property
    def stands(self) -> bool:
        return self.state in Match.DECIDED and not self.void

    @property
    def can_be_voided(self) -> bool:
        return self.stands or self.state == Match.State.HELD


class Participation(models.Model):
    """One bot's part in a match: what came of it, and apart from that, why."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="participations")
    position = models.PositiveSmallIntegerField()
    """Its number among the log's entrants."""
    bot = models.ForeignKey(Bot, models.CASCADE, related_name="participations")
    version = models.ForeignKey(Version, models.CASCADE, null=True, related_name="participations")
    """Pinned just before the deal."""

    points = models.JSONField(default=list)
    """Against each position, so that a refit reads no log."""
    squares = models.JSONField(default=list)
    """For a gauntlet's entrant, the same for the squares of its scores on each deal."""
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)

    absent = models.BooleanField(default=False)
    forfeits = models.PositiveIntegerField(default=0)
    fault = MessageField(default=str, blank=True)
    """The commonest reason for its forfeits."""
    excused = models.BooleanField(default=False)
    """True if it lost its connection, and the match is void for that reason."""
    decisions = models.PositiveIntegerField(default=0)
    seconds = models.FloatField(default=0)

    class Meta:
        ordering = ["match_id", "position"]
        constraints = [models.UniqueConstraint(fields=["match", "position"], name="one_a_side")]
        indexes = [models.Index(fields=["bot", "-match"])]

    def __str__(self) -> str:
        return f"{self.bot} in {self.match}"

    @property
    def milliseconds_per_decision(self) -> float:
        return 1000 * self.seconds / max(self.decisions, 1)


class MatchLog(models.Model):
    """In a table of its own, so that no list of matches drags the bytes along."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="log")
    data = models.BinaryField()
    sha256 = models.CharField(max_length=64)
    """Of the whole log, even once it is pruned, so that a copy made earlier can be checked."""
    pruned = models.BooleanField(default=False)
    """If so, `data` is a log with its header alone: the results stand, and there is no replay."""

    def __str__(self) -> str:
        return f"log of match {self.pk}"


class EarlierHash(models.Model):
    """What a log's SHA-256 was until an erasure took a name out of it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="earlier_hashes")
    sha256 = models.CharField(max_length=64)
    replaced_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.sha256


class Notebook(models.Model):
    """A bot's notes and errors in one match, for its owners alone."""

    participation = models.OneToOneField(Participation, models.CASCADE, primary_key=True)
    notes = models.JSONField()
    """Each has the fields of `arena.match.record.Note`. An error that has come before has no text,
    and the index of the first in `same_as`."""
    output = models.TextField(blank=True)
    """What it printed, if we ran it."""

    def __str__(self) -> str:
        return f"notes of participation {self.pk}"

    @staticmethod
    def without_repeats(notes: Sequence[Note]) -> list[dict[str, object]]:
        first: dict[str, int] = {}
        stored = [note._asdict() for note in notes]
        for index, note in enumerate(notes):
            if note.is_error and first.setdefault(note.text, index) != index:
                stored[index] |= {"text": "", "same_as": first[note.text]}
        return stored

    def all_notes(self) -> list[dict[str, Any]]:
        def whole(note: dict[str, Any]) -> dict[str, Any]:
            text = self.notes[note["same_as"]]["text"] if "same_as" in note else note["text"]
            return {key: note[key] for key in Note._fields} | {"text": text}

        return list(map(whole, self.notes))
