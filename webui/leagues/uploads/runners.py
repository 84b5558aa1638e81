"""What we know of the runners. They have no database, so each worker reports on its own."""

import socket
from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.db.models.functions import Now

from arena.sandbox.client import RunnerInfo
from webui.leagues.models import Service


def _reports() -> QuerySet[Service]:
    return Service.objects.filter(kind=Service.Kind.RUNNER)


def _working() -> QuerySet[Service]:
    return Service.objects.alive().filter(kind=Service.Kind.RUNNER, slots__gt=0)


def _this_hosts() -> str:
    return f"{socket.gethostname()}/{settings.RUNNER_ADDRESS}"


def note_working(info: RunnerInfo) -> None:
    fields = {"slots": info.cores, "facts": asdict(info), "problem": "", "seen_at": Now()}
    if not _reports().filter(name=_this_hosts()).update(**fields):
        Service.objects.create(name=_this_hosts(), kind=Service.Kind.RUNNER, **fields)


def note_broken(problem: str) -> None:
    """One that has never answered is not broken: uploads are simply off."""
    _reports().filter(name=_this_hosts()).update(slots=0, problem=problem)


def forget_runners() -> None:
    _reports().delete()


def has_one_here() -> bool:
    return bool(settings.RUNNER_ADDRESS) and _working().filter(name=_this_hosts()).exists()


def cores() -> int:
    """How many matches and builds can run at once. Several workers may report on one runner."""
    return sum(dict(_working().values_list("facts__name", "slots")).values())


def uploads_are_on() -> bool:
    """They stay on for the hour that a report is kept, so a runner's restart refuses nobody."""
    return _reports().exists()


def latest_facts() -> dict[str, Any] | None:
    """The fields of a `RunnerInfo`."""
    return _reports().order_by("seen_at").values_list("facts", flat=True).last()


def problems() -> list[str]:
    broken = _reports().filter(slots=0).values_list("problem", flat=True)
    return list(dict.fromkeys(broken))
