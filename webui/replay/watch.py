"""`arena watch`: the viewer on a local log, with no database and none of the site."""

import contextlib
import mimetypes
import secrets
import webbrowser
from pathlib import Path
from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

import typer
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.static import serve

from arena.errors import InputError
from arena.match.record import Log
from arena.wire.ports import free_port
from webui.guards.policy import POLICY
from webui.replay.download import decision_download
from webui.replay.frames import replay_of
from webui.replay.outcome import winners_of
from webui.wording import translated

HOST = "127.0.0.1"


class _Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True
    # A browser asks for all the modules at once.
    request_queue_size = 64


class _QuietHandler(WSGIRequestHandler):
    def log_message(self, format: str, *args: object) -> None:  # noqa: A002
        pass


def watch(log: Log, port: int, open_browser: bool) -> None:
    """Serve `log` until Ctrl-C. Port 0 is any free one."""
    port = free_port(HOST, port)
    _configure(log)
    application = get_wsgi_application()
    with (
        make_server(HOST, port, application, _Server, _QuietHandler) as server,
        contextlib.suppress(KeyboardInterrupt),
    ):
        address = f"http://{HOST}:{port}/"
        typer.echo(f"Watch at {address} (Ctrl-C to stop)")
        if open_browser:
            webbrowser.open(address)
        server.serve_forever()


def _configure(log: Log) -> None:
    # Windows' registry may call scripts plain text, which a browser refuses to run as modules.
    mimetypes.add_type("text/javascript", ".js")
    settings.configure(
        SECRET_KEY=secrets.token_hex(),
        ALLOWED_HOSTS=[HOST, "localhost"],
        INSTALLED_APPS=["webui.replay"],
        CONTENT_SECURITY_POLICY=POLICY,
        MIDDLEWARE=[
            "csp.middleware.CSPMiddleware",
            "django.middleware.locale.LocaleMiddleware",
            "django.middleware.common.CommonMiddleware",
        ],
        ROOT_URLCONF=(
            path("", _page, {"log": log}),
            path("decisions/<int:number>/<int:step>/", _decision, {"log": log}),
            path("static/<path:path>", serve, {"document_root": Path(__file__).parent / "static"}),
        ),
        STATIC_URL="/static/",
        TEMPLATES=[
            {"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}
        ],
        LANGUAGES=[("en", "English"), ("fr", "Français")],
        LOCALE_PATHS=[Path(__file__).parents[1] / "locale"],
        LOGGING={
            "version": 1,
            "disable_existing_loggers": False,
            "handlers": {"terminal": {"class": "logging.StreamHandler", "level": "ERROR"}},
            "loggers": {"django.request": {"handlers": ["terminal"]}},
        },
    )


def _decision(request: HttpRequest, log: Log, number: int, step: int) -> HttpResponse:
    return decision_download(log, number, step)


def _page(request: HttpRequest, log: Log) -> HttpResponse:
    header = log.header
    games = {
        str(result.number): [header.names_by_seat(result)[side] for side in winners_of(result)]
        for result in header.results
    }
    number = request.GET.get("game", "1")
    context: dict[str, object] = {"header": header, "games": games, "number": number}
    if number in games:
        try:
            context["replay"] = replay_of(log, int(number)) | {"decisions": f"/decisions/{number}/"}
        except InputError as error:
            context["problem"] = translated(error.message)
    status = 200 if "replay" in context else 404
    return render(request, "replay/watch.html", context, status=status)
