"""Whose account each of the provider's people has."""

from django.db import models

from webui.accounts.models import User


class Identity(models.Model):
    """An email can change hands, so a person is known by the provider's own id for them."""

    user = models.ForeignKey(User, models.CASCADE, related_name="identities")
    issuer = models.CharField(max_length=500)
    subject = models.CharField(max_length=255)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_each")
        ]

    def __str__(self) -> str:
        return f"{self.user} at {self.issuer}"
