"""What the page and the metrics both report. Nothing here reads a finished match's row."""

from dataclasses import dataclass
from datetime import datetime

from django.core.cache import cache
from django.db.models import Count, Min, Q, QuerySet, Sum
from django.db.models.functions import Length
from django.utils import timezone

from arena.games import GAMES
from arena.games.missing import MissingGame
from arena.messages import Message
from webui.leagues.health import OVERLOAD_NOTED_EVERY
from webui.leagues.models import Bot, Entry, Incident, League, Match, MatchLog, Service, Upload
from webui.leagues.uploads.runners import uploads_are_on

LOG_BYTES_KEPT_FOR = 300


@dataclass(frozen=True)
class Queue:
    league: League
    queued: int
    running: int
    held: int
    oldest: datetime | None

    @property
    def oldest_wait(self) -> float:
        """In seconds. In a league that is paused, closed or archived, nothing waits for us."""
        league = self.league
        if (
            self.oldest is None
            or league.paused
            or league.has_closed
            or league.is_archived
            or league.game_is_missing
        ):
            return 0
        since = max(self.oldest, self.league.released_at or self.oldest)
        return max((timezone.now() - since).total_seconds(), 0)


def queues() -> list[Queue]:
    """Of the leagues that have an unfinished match."""
    states = (Match.State.QUEUED, Match.State.RUNNING, Match.State.HELD)
    rows = list(
        Match.objects.unfinished()
        .values_list("league")
        .annotate(
            **{state: Count("pk", filter=Q(state=state)) for state in states},
            oldest=Min("created_at", filter=Q(state=Match.State.QUEUED)),
        )
    )
    leagues = League.objects.in_bulk([row[0] for row in rows])
    return [Queue(leagues[pk], *figures) for pk, *figures in sorted(rows) if pk in leagues]


def live_services() -> list[Service]:
    return list(Service.objects.alive().filter(problem="").order_by("kind", "name"))


def expected_kinds() -> set[str]:
    """An arena that nobody has given any code needs no runner."""
    playing = Entry.objects.filter(state=Entry.State.ACTIVE, league__ended_at=None)
    needs_one = (
        uploads_are_on()
        or Upload.objects.pending().exists()
        or playing.filter(bot__uploaded=True).exists()
    )
    return {kind for kind in Service.Kind.values if needs_one or kind != Service.Kind.RUNNER}


def match_slots(services: list[Service]) -> int:
    return sum(service.slots for service in services if service.kind == Service.Kind.WORKER)


def overloads() -> list[str]:
    """A line for each machine that may still be overloaded."""
    since = timezone.now() - 2 * OVERLOAD_NOTED_EVERY
    recent = Incident.objects.filter(kind=Incident.Kind.OVERLOADED, at__gt=since)
    return sorted(set(recent.values_list("detail", flat=True)))


def plugin_problems() -> list[Message]:
    """Those that did not load, and those that a league in play is waiting for."""
    waiting = League.objects.in_play().exclude(game__in=list(GAMES)).values_list("game", flat=True)
    return [*GAMES.failures, *(MissingGame(game).cure for game in sorted(set(waiting)))]


def paused_bots() -> QuerySet[Bot]:
    """Those that a league is missing."""
    playing = Entry.objects.filter(state=Entry.State.ACTIVE)
    wanted = playing.exclude(league__state=League.State.FINISHED).values("bot")
    return Bot.objects.filter(paused_at__isnull=False, pk__in=wanted)


def log_bytes() -> int:
    """Both databases know a log's length without reading it, but they must visit every row."""

    def measure() -> int:
        total: int = MatchLog.objects.aggregate(size=Sum(Length("data"), default=0))["size"]
        return total

    return cache.get_or_set("log-bytes", measure, LOG_BYTES_KEPT_FOR) or 0
