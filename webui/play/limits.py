"""Anybody may play, so the work and the storage that they can cause are bounded."""

from datetime import timedelta

from django.utils import timezone

from webui.guards.limits import GAME_REQUESTS, GAMES, THOUGHTS
from webui.play.models import Sitting

MAX_SITTINGS = 2000
KEPT_FOR = timedelta(days=1)


def make_room(address: str) -> None:
    """Before a new game: forget the idle ones, and the longest idle if there are too many."""
    GAMES.count(address)
    Sitting.objects.filter(used_at__lt=timezone.now() - KEPT_FOR).delete()
    surplus = Sitting.objects.order_by("-used_at").values("pk")[MAX_SITTINGS - 1 :]
    Sitting.objects.filter(pk__in=surplus).delete()


def count_request(sitting: Sitting, thinking_for: str | None) -> None:
    if thinking_for is not None:
        THOUGHTS.count(thinking_for)
    GAME_REQUESTS.count(sitting.pk)
    Sitting.objects.filter(pk=sitting.pk).update(used_at=timezone.now())
