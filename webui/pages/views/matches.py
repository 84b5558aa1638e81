"""A match, and the replay of one of its games."""

from operator import itemgetter
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST

from arena.errors import InputError
from arena.games.missing import MissingGame
from arena.match.record import Log
from arena.wire.logfile.log import LogError, decode_header, decode_log
from webui.accounts.models import Visitor, signed_in
from webui.leagues.matches.replays import at_the_same_table
from webui.leagues.matches.reviews import ask_for_review
from webui.leagues.members.access import (
    manages,
    own_seats,
    readable_match,
    readable_notebooks,
    readable_reviews,
    reviewable_seats,
    visible_match,
)
from webui.leagues.models import Match, MatchLog
from webui.leagues.schedule.rulings import why_not_replay, why_not_void
from webui.pages.summaries import game_summary, notable_games
from webui.pages.views.actions import reporting
from webui.replay.download import decision_download
from webui.replay.frames import replay_of
from webui.replay.schema import Replay
from webui.replay.transcript import transcript
from webui.wording import translated

ERRORS_SHOWN = 5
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
            "missing": header.game.cure if isinstance(header.game, MissingGame) else None,
            "seed": header.seed.secret.hex(),
            "games": games,
            "notable": list(notable_games(header, games)),
            "errors": _distinct_errors(_notes(request.user, match))[:ERRORS_SHOWN],
            "may_review": bool(own_seats(request.user, match)) and not log.pruned,
            "reviews": (reviews := readable_reviews(request.user, match)),
            "review_is_pending": any(each.is_pending for each in reviews),
            "printed": [each for each in readable_notebooks(request.user, match) if each.output],
        }
    return render(request, "pages/match.html", context)


def _notes(visitor: Visitor, match: Match) -> list[dict[str, Any]]:
    return [note for book in readable_notebooks(visitor, match) for note in book.all_notes()]


def _distinct_errors(notes: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The first of each kind, with its count. Those from the same lines of code are one kind."""
    kinds: dict[str, dict[str, Any]] = {}
    for note in filter(itemgetter("is_error"), notes):
        where, _newline, what = note["text"].rpartition("\n")
        kind = f"{where}{what.partition(':')[0]}" if where else what
        kinds.setdefault(kind, note | {"count": 0})["count"] += 1
    return sorted(kinds.values(), key=lambda error: -error["count"])


@require_POST
def review_match(request: HttpRequest, match_id: int) -> HttpResponse:
    match = readable_match(request.user, match_id)
    reviewable_seats(request.user, match)
    with reporting(request):
        ask_for_review(signed_in(request.user), match)
        return redirect(f"{match.get_absolute_url()}#review")
    return redirect(match)


def _for_authors(request: HttpRequest, match: Match, number: int) -> dict[str, object]:
    notes = [
        {"step": note["step"], "text": note["text"], "isError": note["is_error"]}
        for note in _notes(request.user, match)
        if note["game_number"] == number
    ]
    reviews = readable_reviews(request.user, match)
    mistakes = [each for review in reviews for each in review.mistakes if each["game"] == number]
    return {"notes": notes, "mistakes": mistakes, "decisions": f"{request.path}decisions/"}


def decision_file(request: HttpRequest, match_id: int, number: int, step: int) -> HttpResponse:
    try:
        log = _moves_of(readable_match(request.user, match_id), number)
    except _NoReplayError as error:
        return _gone(error)
    return decision_download(log, number, step)


@gzip_page
def game_page(request: HttpRequest, match_id: int, number: int) -> HttpResponse:
    match = readable_match(request.user, match_id)
    try:
        replay = _replay(match, number)
    except _NoReplayError as error:
        # The match's page gives the other reasons by itself.
        if error.args[0] is OUTDATED:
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
    try:
        replay = _replay(readable_match(request.user, match_id), number)
    except _NoReplayError as error:
        return _gone(error)
    return HttpResponse("".join(f"{line}\n" for line in transcript(replay)), PLAIN)


class _NoReplayError(Exception):
    """With the reason, in the reader's language."""


def _replay(match: Match, number: int) -> Replay:
    log = _moves_of(match, number)
    try:
        return replay_of(log, number)
    except InputError:
        raise _NoReplayError(OUTDATED) from None


def _moves_of(match: Match, number: int) -> Log:
    if not 1 <= number <= match.games:
        raise Http404
    stored = get_object_or_404(MatchLog, match=match)
    if stored.pruned:
        raise _NoReplayError(PRUNED)
    try:
        return decode_log(bytes(stored.data))
    except LogError as error:
        raise _NoReplayError(
            translated(error.message) if match.league.game_is_missing else OUTDATED
        ) from None


def _gone(error: _NoReplayError) -> HttpResponse:
    return HttpResponse(f"{error.args[0]}\n", PLAIN, status=410)
