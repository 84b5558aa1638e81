"""The two kinds of limit: so many in a period, and so many at once. Neither ever waits."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac

from arena.errors import InputError
from arena.messages import Phrase
from webui.guards.models import Tally

_A_MOMENT = 5

_TOO_FAST = Phrase("too-fast", "%(cause)s: %(cure)s")
_IN_A_MOMENT = Phrase("try-in-a-moment", "try again in a moment")
_IN_MINUTES = Phrase(
    "try-in-minutes", "try again in %(count)d minute", "try again in %(count)d minutes"
)


class TooFastError(InputError):
    def __init__(self, cause: str, seconds: int) -> None:
        minutes = math.ceil(seconds / 60)
        cure = _IN_A_MOMENT() if seconds <= _A_MOMENT else _IN_MINUTES(count=minutes)
        super().__init__(_TOO_FAST(cause=cause, cure=cure))
        self.seconds = seconds


@dataclass
class Rate:
    name: str
    most: int
    period: timedelta
    cause: str

    def count(self, who: object) -> None:
        """Raises `TooFastError` if `who` has had their share. A refusal writes nothing."""
        key = self._key(who)
        while True:
            now = timezone.now()
            current = Tally.objects.filter(key=key, until__gt=now)
            tally = current.first()
            if tally is None:
                Tally.objects.filter(until__lte=now).delete()
                Tally.objects.get_or_create(key=key, defaults={"until": now + self.period})
            elif tally.count >= self.most:
                raise TooFastError(self.cause, math.ceil((tally.until - now).total_seconds()))
            if current.filter(count__lt=self.most).update(count=F("count") + 1):
                return

    def forget(self, who: object) -> None:
        Tally.objects.filter(key=self._key(who)).delete()

    def _key(self, who: object) -> str:
        return salted_hmac("rate", ascii((self.name, who)), algorithm="sha256").hexdigest()


class ConcurrencyLimit:
    """For slow work, which must leave this process some threads for its pages."""

    def __init__(self, most: int, each: int, cause: str) -> None:
        self.most, self.each, self.cause = most, each, cause
        self._holders: list[object] = []
        self._lock = threading.Lock()

    @contextmanager
    def taken_by(self, who: object) -> Iterator[None]:
        with self._lock:
            if len(self._holders) >= self.most or self._holders.count(who) >= self.each:
                raise TooFastError(self.cause, _A_MOMENT)
            self._holders.append(who)
        try:
            yield
        finally:
            with self._lock:
                self._holders.remove(who)
