"""A match, and the replay of one of its games."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.gzip import gzip_page

from arena.errors import InputError
from arena.match.record import Log
from arena.wire.logfile.log import decode_header, decode_log
from webui.accounts.models import Visitor
from webui.leagues.matches.replays import at_the_same_table
from webui.leagues.members.access import (
    manages,
    readable_match,
    readable_notebooks,
    visible_match,
)
from webui.leagues.models import Match, MatchLog
from webui.leagues.schedule.rulings import why_not_replay, why_not_void
from webui.pages.summaries import game_summary, notable_games
from webui.replay.download import decision_download
from webui.replay.frames import replay_of
from webui.replay.transcript import transcript

ERRORS_SHOWN = 3
PLAIN = "text/plain; charset=utf-8"
PRUNED = _("The moves of this match were pruned to save space. Its results stand.")
OUTDATED = _("That game cannot be replayed under today’s rules. Its result stands.")


def match_page(request: HttpRequest, match_id: int) -> HttpResponse:
    match = visible_match(request.user, match_id)
    context: dict[str, object] = {"match": match, "league": match.league}
    context["replays"] = match.replays.unfinished()
    if manages(request.user, match.league):
        tries = at_the_same_table(match)
        context["may_void"] = not why_not_void(match, tries)
        context["may_replay"] = not why_not_replay(match, tries)
        context["rulings"] = match.league.rulings.filter(match__in=tries, undone=False)
    if not match.sealed and (log := MatchLog.objects.filter(match=match).first()):
        header = decode_header(bytes(log.data))
        games = [game_summary(header, result) for result in header.results]
        context |= {
            "log": log,
            "header": header,
            "seed": header.seed.secret.hex(),
            "games": games,
            "notable": list(notable_games(header, games)),
            "errors": [n for n in _notes(request.user, match) if n["is_error"]][:ERRORS_SHOWN],
            "printed": [each for each in readable_notebooks(request.user, match) if each.output],
        }
    return render(request, "pages/match.html", context)


def _notes(visitor: Visitor, match: Match) -> list[dict[str, object]]:
    return [note for notebook in readable_notebooks(visitor, match) for note in notebook.notes]


def _for_authors(request: HttpRequest, match: Match, number: int) -> dict[str, object]:
    notes = [
        {"step": note["step"], "text": note["text"], "isError": note["is_error"]}
        for note in _notes(request.user, match)
        if note["game_number"] == number
    ]
    return {"notes": notes, "decisions": f"{request.path}decisions/"}


def decision_file(request: HttpRequest, match_id: int, number: int, step: int) -> HttpResponse:
    log = _moves_of(readable_match(request.user, match_id), number)
    return decision_download(log, number, step) if log else _gone(PRUNED)


@gzip_page
def game_page(request: HttpRequest, match_id: int, number: int) -> HttpResponse:
    match = readable_match(request.user, match_id)
    log = _moves_of(match, number)
    if log is None:
        return redirect(match)
    try:
        replay = replay_of(log, number)
    except InputError:
        messages.warning(request, OUTDATED)
        return redirect(match)
    context = {
        "match": match,
        "league": match.league,
        "number": number,
        "replay": replay | _for_authors(request, match, number),
    }
    return render(request, "pages/game.html", context)


def game_transcript(request: HttpRequest, match_id: int, number: int) -> HttpResponse:
    log = _moves_of(readable_match(request.user, match_id), number)
    if log is None:
        return _gone(PRUNED)
    try:
        replay = replay_of(log, number)
    except InputError:
        return _gone(OUTDATED)
    return HttpResponse("".join(f"{line}\n" for line in transcript(replay)), PLAIN)


def _moves_of(match: Match, number: int) -> Log | None:
    """None if they have been pruned."""
    if not 1 <= number <= match.games:
        raise Http404
    stored = get_object_or_404(MatchLog, match=match)
    return None if stored.pruned else decode_log(bytes(stored.data))


def _gone(reason: object) -> HttpResponse:
    return HttpResponse(f"{reason}\n", PLAIN, status=410)
