"""People, and the links that let them in."""

import secrets
import unicodedata
from typing import Any

from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.contrib.auth.models import UserManager as BaseUserManager
from django.db import models
from django.db.models.functions import Lower


def new_claim_code() -> str:
    return secrets.token_hex(8)


def username_key(name: str) -> str:
    """SQLite knows the case of ASCII letters alone."""
    return unicodedata.normalize("NFKC", name).casefold()


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Phones capitalise the first letter, so signing in ignores case."""
        if user := self.called(username or "").first():
            return user
        raise User.DoesNotExist

    def called(self, name: str) -> models.QuerySet["User"]:
        """Of two accounts that release 0.1.0 let differ only in case, the exact one comes first."""
        alike = self.filter(
            models.Q(username_key=username_key(name)) | models.Q(username__iexact=name)
        )
        return alike.order_by(models.F("username_key").asc(nulls_first=True))


class User(AbstractUser):
    username_key = models.CharField(max_length=450, unique=True, null=True, editable=False)  # noqa: DJ001
    """None if an older account has it."""
    is_organiser = models.BooleanField(default=False)
    claim_code = models.CharField(max_length=32, unique=True, default=new_claim_code)
    """An endpoint belongs to the account whose code it returns from `Describe`."""

    objects = UserManager()  # type: ignore[misc]

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="one_user_per_name")]

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.pk is None or self.username_key:
            self.username_key = username_key(self.username)
        super().save(*args, **kwargs)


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
