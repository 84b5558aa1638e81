"""Leagues and their matches."""

from typing import Any

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from ninja import Body, Query, Router

from arena.wire.logfile.log import SUFFIX, decode_header
from webui.api.auth import PUBLIC, WRITER
from webui.api.files import CSV, export_response, log_response, sheet_response
from webui.api.lists import Listing, Paging
from webui.api.schemas import (
    AppliedOut,
    GameOut,
    LeagueOut,
    MatchDetailOut,
    MatchOut,
    RatingPointOut,
    RulingOut,
    StandingOut,
)
from webui.leagues.config.applying import apply_spec
from webui.leagues.config.estimate import estimate
from webui.leagues.config.spec import read_spec
from webui.leagues.members.access import (
    league_maker,
    readable_league,
    readable_match,
    readable_record,
    visible_history,
    visible_league,
    visible_leagues,
    visible_match,
    visible_matches,
    visible_standings,
)
from webui.leagues.models import EarlierHash, Match, MatchLog
from webui.leagues.standings import exports

router = Router(auth=PUBLIC, tags=["Leagues and matches"])


@router.get("leagues", response=Listing[LeagueOut])
def list_leagues(request: HttpRequest, paging: Query[Paging], archived: bool = False) -> object:
    """Those that are archived are in a list of their own."""
    leagues = visible_leagues(request.user).filter(archived_at__isnull=not archived)
    return paging.listing(request, leagues, "id", LeagueOut.of)


@router.post("leagues", response=AppliedOut, auth=WRITER)
def apply_league(request: HttpRequest, settings: Body[dict[str, Any]]) -> AppliedOut:
    """Create or update a league. The body has the keys of a league file, such as `{"name":
    "Autumn cup", "game": "cassino", "bots": [{"name": "Greedy", "house": "greedy"}]}`."""
    by = league_maker(request.user)
    applied = apply_spec(read_spec(settings), by)
    return AppliedOut(
        league=LeagueOut.of(applied.league),
        created=applied.created,
        changes=list(applied.changes),
        warnings=list(applied.warnings),
        estimate=estimate(applied.league),
    )


@router.get("leagues/{slug:slug}", response=LeagueOut)
def get_league(request: HttpRequest, slug: str) -> LeagueOut:
    return LeagueOut.of(visible_league(request.user, slug))


@router.get("leagues/{slug:slug}/standings", response=Listing[StandingOut])
def list_standings(request: HttpRequest, slug: str, paging: Query[Paging]) -> object:
    """The best first. A ladder lists a bot once its current version has played."""
    league = visible_league(request.user, slug)
    rows = visible_standings(request.user).filter(league=league).select_related("bot", "version")
    return paging.listing(request, rows, "position", StandingOut.of)


@router.get("leagues/{slug:slug}/history", response=Listing[RatingPointOut])
def list_rating_history(request: HttpRequest, slug: str, paging: Query[Paging]) -> object:
    """Ratings as they were published, oldest first."""
    league = visible_league(request.user, slug)
    rows = visible_history(request.user).filter(league=league).select_related("version")
    return paging.listing(request, rows, "id", RatingPointOut.of)


@router.get("leagues/{slug:slug}/record", response=Listing[RulingOut])
def list_rulings(request: HttpRequest, slug: str, paging: Query[Paging]) -> object:
    """What the organisers have done, newest first."""
    rows = readable_record(request.user, visible_league(request.user, slug))
    return paging.listing(request, rows, "-id", RulingOut.of)


@router.get("leagues/{slug:slug}/matches", response=Listing[MatchOut])
def list_matches(
    request: HttpRequest, slug: str, paging: Query[Paging], state: Match.State | None = None
) -> object:
    """The newest first."""
    league = visible_league(request.user, slug)
    rows = visible_matches(request.user).filter(league=league).with_bots()
    return paging.listing(request, rows.filter(state=state) if state else rows, "-id", MatchOut.of)


@router.get("leagues/{slug:slug}/standings.csv", url_name="standings-sheet")
def download_standings(request: HttpRequest, slug: str) -> StreamingHttpResponse:
    sheet = exports.standings_sheet(
        visible_league(request.user, slug), visible_standings(request.user)
    )
    return sheet_response(f"{slug}-standings.csv", sheet)


@router.get("leagues/{slug:slug}/results.csv", url_name="results-sheet")
def download_results(request: HttpRequest, slug: str) -> FileResponse:
    """Every game that counts, in the form that `arena rate` reads."""
    sheet = exports.results_sheet(readable_league(request.user, slug))
    return export_response(request, f"{slug}-results.csv", CSV, lambda file: file.writelines(sheet))


@router.get("leagues/{slug:slug}/logs.zip", url_name="logs")
def download_logs(request: HttpRequest, slug: str) -> FileResponse:
    league = readable_league(request.user, slug)
    return export_response(
        request,
        f"{slug}-logs.zip",
        "application/zip",
        lambda file: exports.write_logs(league, file),
    )


@router.get("matches/{int:id}", response=MatchDetailOut)
def get_match(request: HttpRequest, id: int) -> MatchDetailOut:
    match = MatchDetailOut.of(visible_match(request.user, id))
    if not match.sealed and (log := MatchLog.objects.filter(pk=id).first()):
        match.log_sha256, match.log_pruned = log.sha256, log.pruned
        earlier = EarlierHash.objects.filter(match=id)
        match.log_earlier_sha256 = list(earlier.values_list("sha256", flat=True))
        match.results = list(map(GameOut.of, decode_header(bytes(log.data)).results))
    return match


@router.get("matches/{int:id}/log", url_name="log")
def download_log(request: HttpRequest, id: int) -> HttpResponse:
    """The file that `arena verify`, `arena show` and `arena watch` read. Once it has been
    pruned, it has its header alone."""
    log = MatchLog.objects.filter(match=readable_match(request.user, id)).first()
    if log is None:
        raise Http404
    return log_response(f"match-{id}{SUFFIX}", bytes(log.data))
