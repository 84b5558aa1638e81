"""The uploads that wait to be built and tried, and their verdicts.

As with matches, the database is the queue, and a worker holds a lease on the database's clock.
"""

import uuid
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import Max, Min, Q, QuerySet
from django.db.models.expressions import Combinable
from django.db.models.functions import Now

from arena.text import clean
from arena.wire.client.describe import Description, own_games, plays_with
from webui.leagues.locks import changing_leagues, exclusive
from webui.leagues.models import Bot, League, Upload
from webui.leagues.uploads.runners import cores
from webui.leagues.uploads.versions import fall_back, follow_choice, follow_verdict

MAX_OUTPUT_BYTES = 2**17

_UNLEASED = {"token": None, "lease_until": None, "sent_at": None}


@dataclass(frozen=True)
class BuildLease:
    version_id: int
    token: uuid.UUID

    @property
    def _held(self) -> QuerySet[Upload]:
        return Upload.objects.filter(pk=self.version_id, token=self.token)

    def renew(self) -> None:
        self._held.update(lease_until=_lease_end())

    def begin_trial(self, image_id: str) -> None:
        self._held.update(state=Upload.State.TRIAL, image_id=image_id)

    def hand_back(self, delay: timedelta, reason: str = "") -> None:
        """No failure of ours refuses a version, however often it happens."""
        waiting = {"state": Upload.State.QUEUED, "not_before": Now() + delay}
        self._held.update(reason=reason, **waiting, **_UNLEASED)

    def accept(self, said: Description, output: str, warning: str = "") -> None:
        facts = {"games": sorted(said.games), "table_sizes": list(said.table_sizes)}
        with changing_leagues():
            if self._close(Upload.State.READY, warning, output, **facts):
                bot = Bot.objects.get(versions=self.version_id)
                _leave_other_ladders(bot, said)
                follow_verdict(Upload(pk=self.version_id))
                follow_choice(bot)

    def refuse(self, reason: str, output: str) -> None:
        with changing_leagues():
            if self._close(Upload.State.FAILED, reason, output):
                upload = Upload.objects.select_related("version__bot").get(pk=self.version_id)
                fall_back(upload)
                follow_verdict(upload)
                follow_choice(upload.version.bot)

    def _close(self, state: str, reason: str, output: str, **facts: object) -> bool:
        output = clean(output, MAX_OUTPUT_BYTES)
        return bool(
            self._held.update(state=state, reason=reason, output=output, **facts, **_UNLEASED)
        )


def _leave_other_ladders(bot: Bot, said: Description) -> None:
    if not bot.picks_ladders:
        return
    bot.picks_ladders = False
    ladders = League.objects.in_play().filter(format=League.Format.LADDER)
    for entry in bot.entries.filter(league__in=ladders, rulings=None):
        league = entry.league
        plays_it = league.game in own_games(said.listed_games)
        if not (plays_it and plays_with(league.players, said.table_sizes)):
            entry.delete()
            league.touch()


def under_way() -> QuerySet[Upload]:
    return Upload.objects.pending().filter(lease_until__gt=Now())


def in_turn() -> list[int]:
    """The next of each owner who has none under way; first, whoever was served longest ago."""
    due = Q(not_before=None) | Q(not_before__lte=Now())
    owner = Min("version__bot__owners")
    waiting = Upload.objects.pending().filter(due).exclude(lease_until__gt=Now())
    if not (rows := list(waiting.annotate(owner=owner).order_by("pk").values_list("owner", "pk"))):
        return []
    busy = set(under_way().annotate(owner=owner).values_list("owner", flat=True))
    first = {who: pk for who, pk in reversed(rows) if who not in busy}
    theirs = Upload.objects.filter(version__bot__owners__in=first).exclude(taken_at=None)
    served = dict(theirs.values_list("version__bot__owners").annotate(Max("taken_at")))
    order = sorted(first, key=lambda who: (who in served, served.get(who), first[who]))
    return [first[who] for who in order]


def owners_ahead_of(upload: Upload) -> int:
    waiting = in_turn()
    return waiting.index(upload.pk) if upload.pk in waiting else len(waiting)


def startable_builds() -> list[int]:
    waiting = in_turn()
    return waiting and waiting[: max(0, cores() - under_way().count())]


def take_builds_to_send() -> list[int]:
    """Those that have no message on its way, or whose message must have been lost."""
    if not (ids := startable_builds()):
        return []
    unsent = Q(sent_at=None) | Q(sent_at__lt=Now() - timedelta(seconds=settings.LEASE_SECONDS))
    due = set(Upload.objects.filter(unsent, pk__in=ids).values_list("pk", flat=True))
    Upload.objects.filter(pk__in=due).update(sent_at=Now())
    return [pk for pk in ids if pk in due]


def claim_build(version_id: int) -> BuildLease | None:
    lease, upload = BuildLease(version_id, uuid.uuid4()), Upload.objects.filter(pk=version_id)
    with exclusive("claim"):
        if version_id not in startable_builds():
            upload.update(sent_at=None)
            return None
        building = {"state": Upload.State.BUILDING, "reason": "", "taken_at": Now()}
        upload.update(token=lease.token, lease_until=_lease_end(), **building)
    return lease


def _lease_end() -> Combinable:
    return Now() + timedelta(seconds=settings.LEASE_SECONDS)
