"""People, and the links that let them in."""

import secrets

from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.contrib.auth.models import UserManager as BaseUserManager
from django.db import models
from django.db.models.functions import Lower


def new_claim_code() -> str:
    return secrets.token_hex(8)


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Phones capitalise the first letter, so signing in ignores case."""
        return self.get(username__iexact=username)


class User(AbstractUser):
    is_organiser = models.BooleanField(default=False)
    claim_code = models.CharField(max_length=32, unique=True, default=new_claim_code)
    """An endpoint belongs to the account whose code it returns from `Describe`."""

    objects = UserManager()  # type: ignore[misc]

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="one_user_per_name")]


Visitor = User | AnonymousUser


def signed_in(visitor: Visitor) -> User:
    """In a view that requires it."""
    assert isinstance(visitor, User)
    return visitor


class OrganiserInvitation(models.Model):
    """A link that makes one organiser. Only its hash is kept, and using it deletes it."""

    token_hash = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"invitation of {self.created_at:%Y-%m-%d}"


class ApiToken(models.Model):
    """Acts as its user over the API. Only its hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=60)
    token_hash = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name
