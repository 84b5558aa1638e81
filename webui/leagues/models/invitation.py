"""The links that make staff."""

from django.db import models

from webui.accounts.models import User
from webui.leagues.models.league import League


class StaffInvitation(models.Model):
    """A link that makes one person staff. Only its hash is kept, and using it deletes it."""

    league = models.ForeignKey(League, models.CASCADE, related_name="staff_invitations")
    """The one that holds the roster."""
    token_hash = models.CharField(max_length=64, unique=True)
    made_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"invitation to {self.league}"
