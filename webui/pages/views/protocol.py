"""What somebody needs to write a bot, or to port the rules, in another language."""

import io
import json
from functools import cache
from zipfile import ZIP_DEFLATED, ZipFile

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.gzip import gzip_page

from arena.games import GAMES
from arena.kit.files import proto_files
from arena.kit.vectors import vectors


def protocol_page(request: HttpRequest) -> HttpResponse:
    context = {"files": list(proto_files()), "games": GAMES.values()}
    return render(request, "pages/protocol.html", context)


def proto_file(request: HttpRequest, name: str) -> HttpResponse:
    if (text := proto_files().get(f"{name}.proto")) is None:
        raise Http404
    return HttpResponse(text, content_type="text/plain; charset=utf-8")


def proto_archive(request: HttpRequest) -> HttpResponse:
    with ZipFile(data := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in proto_files().items():
            archive.writestr(f"proto/{name}", text)
    return HttpResponse(data.getvalue(), content_type="application/zip")


@gzip_page
def game_vectors(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    return HttpResponse(_vectors_json(game), content_type="application/json")


@cache
def _vectors_json(game_id: str) -> str:
    return json.dumps(vectors(GAMES[game_id]), separators=(",", ":"))
