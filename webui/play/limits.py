"""Anybody may play, so the work and the storage that they can cause are bounded."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from arena.errors import InputError
from webui.play.models import Sitting

# A classroom is one address.
GAMES_PER_HOUR = 120
REQUESTS_PER_MINUTE = 120
"""For each game."""
MAX_SITTINGS = 2000
KEPT_FOR = timedelta(days=1)


class TooFastError(InputError):
    pass


def make_room(visitor: str) -> None:
    """Before a new game: forget the idle ones, and the longest idle if there are too many."""
    now = timezone.now()
    recent = Sitting.objects.filter(visitor=visitor, started_at__gt=now - timedelta(hours=1))
    if recent.count() >= GAMES_PER_HOUR:
        raise TooFastError(_("too many games have been started from here: try again in an hour"))
    Sitting.objects.filter(counted_since__lt=now - KEPT_FOR).delete()
    surplus = Sitting.objects.order_by("-counted_since").values("pk")[MAX_SITTINGS - 1 :]
    Sitting.objects.filter(pk__in=surplus).delete()


def count_request(sitting: Sitting) -> None:
    now, row = timezone.now(), Sitting.objects.filter(pk=sitting.pk)
    row.filter(counted_since__lt=now - timedelta(minutes=1)).update(counted_since=now, requests=0)
    if not row.filter(requests__lt=REQUESTS_PER_MINUTE).update(requests=F("requests") + 1):
        raise TooFastError(_("that is faster than anybody plays: wait a minute"))
