"""The record of what was done to a league."""

from django.db import models

from webui.accounts.models import User
from webui.leagues.models.bot import Entry
from webui.leagues.models.fields import MessageField
from webui.leagues.models.league import League, Member
from webui.leagues.models.match import Match


class Ruling(models.Model):
    """A line of the record, for all who can see the league to read unless it is private."""

    class Kind(models.TextChoices):
        """Those that can be undone. The other lines have no kind."""

        DISQUALIFY = "disqualify"
        VOID = "void"
        REPLAY = "replay"
        REMOVE = "remove"
        UNLINK = "unlink"
        EXTEND = "extend"
        REGRADE = "regrade"
        HAND_IN = "hand-in"

    league = models.ForeignKey(League, models.CASCADE, related_name="rulings")
    made_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    automatic = models.BooleanField(default=False)
    """True if it followed from the league's settings."""
    private = models.BooleanField(default=False)
    """True if only staff may read it, as with an extension and its reason."""
    made_at = models.DateTimeField(auto_now_add=True)
    action = MessageField()
    reason = MessageField(default=str, blank=True)

    kind = models.CharField(max_length=20, choices=Kind, blank=True)
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="rulings")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="rulings")
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="rulings")
    before = models.JSONField(default=dict)
    """What undoing it puts back."""
    undone = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.action)

    @property
    def can_be_undone(self) -> bool:
        return bool(self.kind) and not self.undone
