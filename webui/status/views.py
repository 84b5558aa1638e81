from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import generate_latest

from webui import disk
from webui.leagues.durations import roughly
from webui.leagues.members.access import is_organiser, organiser
from webui.leagues.models import Failure, Incident, Match, Service, Upload
from webui.leagues.uploads import runners
from webui.status import survey
from webui.status.metrics import ArenaCollector

SHOWN = 20
EXPOSITION_FORMAT = "text/plain; version=0.0.4; charset=utf-8"


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    disk.log_any_change()
    if disk.is_full():
        return JsonResponse({"status": "the disk is full"}, status=503)
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return JsonResponse({"status": "the database is down"}, status=503)
    return JsonResponse({"status": "ok"})


@never_cache
@login_required
def status(request: HttpRequest) -> HttpResponse:
    organiser(request.user)
    queues, services, paused = survey.queues(), survey.live_services(), survey.paused_bots()
    kinds = {service.kind for service in services}
    disk_is_full = disk.is_full()
    context = {
        "queues": [(queue, queue.oldest_wait and roughly(queue.oldest_wait)) for queue in queues],
        "queued": sum(queue.queued for queue in queues),
        "busy": sum(queue.running for queue in queues),
        "held": Match.objects.filter(state=Match.State.HELD).order_by("pk")[:SHOWN],
        "services": services,
        "slots": survey.match_slots(services),
        "disk_is_full": disk_is_full,
        # With no room, a service that is alive cannot write that it is.
        "missing": [] if disk_is_full else survey.expected_kinds() - kinds,
        "runner_problems": runners.problems(),
        "plugin_problems": survey.plugin_problems(),
        "uploads_are_off": Service.Kind.RUNNER not in survey.expected_kinds(),
        "pending_uploads": Upload.objects.pending().count(),
        "overloaded": survey.overloads(),
        "failures": Failure.objects.select_related("league").order_by("since"),
        "paused": paused.order_by("-paused_at")[:SHOWN],
        "paused_count": paused.count(),
        "incidents": Incident.objects.order_by("-at")[:SHOWN],
        "log_bytes": survey.log_bytes(),
        "keep_replays": settings.KEEP_REPLAYS,
    }
    return render(request, "status/status.html", context)


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not (_has_token(request) or is_organiser(request.user)):
        return HttpResponse(
            "this needs an organiser: sign in, or send ARENA_METRICS_TOKEN as a bearer token\n",
            "text/plain; charset=utf-8",
            status=401,
            headers={"WWW-Authenticate": "Bearer"},
        )
    return HttpResponse(generate_latest(ArenaCollector()), EXPOSITION_FORMAT)


def _has_token(request: HttpRequest) -> bool:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    expected = settings.METRICS_TOKEN
    return bool(expected) and scheme.lower() == "bearer" and constant_time_compare(token, expected)
