"""Writing down which of our processes are alive, and what has gone wrong with them."""

import os
import socket
from datetime import timedelta

from django.db.models import Sum
from django.db.models.functions import Now
from django.utils import timezone

from arena.text import clean_line
from webui.leagues.models import Incident, Service

SERVICES_KEPT = timedelta(hours=1)
INCIDENTS_KEPT = timedelta(days=30)
OVERLOAD_NOTED_EVERY = timedelta(minutes=10)


def note_alive(kind: Service.Kind, slots: int = 0) -> None:
    fields = {"kind": kind, "slots": slots, "seen_at": Now()}
    if not Service.objects.filter(name=_this_process()).update(**fields):
        Service.objects.create(name=_this_process(), **fields)


def note_stopped() -> None:
    Service.objects.filter(name=_this_process()).delete()


def match_slots() -> int:
    """How many matches the workers that are alive can referee at once."""
    workers = Service.objects.alive().filter(kind=Service.Kind.WORKER)
    slots: int = workers.aggregate(total=Sum("slots", default=0))["total"]
    return slots


def note_incident(kind: Incident.Kind, detail: str = "", match_id: int | None = None) -> None:
    Incident.objects.create(kind=kind, detail=clean_line(detail, 500), match_id=match_id)


def note_incident_once(
    kind: Incident.Kind,
    detail: str = "",
    match_id: int | None = None,
    *,
    within: timedelta = INCIDENTS_KEPT,
) -> bool:
    """For a fault that lasts. Returns False if the same one is on record from `within` ago."""
    recent = Incident.objects.filter(kind=kind, at__gt=timezone.now() - within)
    if recent.filter(detail=clean_line(detail, 500), match=match_id).exists():
        return False
    note_incident(kind, detail, match_id)
    return True


def forget_the_past() -> None:
    Service.objects.filter(seen_at__lt=Now() - SERVICES_KEPT).delete()
    Incident.objects.filter(at__lt=Now() - INCIDENTS_KEPT).delete()


def _this_process() -> str:
    return f"{socket.gethostname()}/{os.getpid()}"
