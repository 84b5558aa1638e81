"""Rulings. A GET of each route says what a POST to it would change."""

from functools import partial

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router
from pydantic import BaseModel, Field

from webui.accounts.models import signed_in
from webui.api.auth import READER, WRITER
from webui.api.schemas import LeagueOut, MatchOut, RulingOut
from webui.leagues.members.access import organised_league, organised_match, visible_match
from webui.leagues.models import League
from webui.leagues.schedule import rulings, undoing
from webui.leagues.schedule.previews import Act, preview

router = Router(auth=WRITER, tags=["Rulings"])


class Reason(BaseModel):
    reason: str


class OfBot(Reason):
    bot_id: int


class LineOut(BaseModel, from_attributes=True):
    rank: int | None
    points: float | None
    rating: int | None = Field(description="On a ladder.")
    status: str = Field(description="As in `grades.csv`.")


class ChangeOut(BaseModel):
    bot: str
    bot_id: int
    before: LineOut | None
    after: LineOut | None


class PreviewOut(BaseModel):
    voided: list[int] = Field(description="The matches that would become void.")
    restored: list[int] = Field(description="Those that would no longer be void.")
    queued: int = Field(description="How many matches would be queued.")
    changes: list[ChangeOut] = Field(description="To the standings, before any of them is played.")


def _preview(league: League, act: Act) -> PreviewOut:
    foreseen = preview(league, act)
    changes = [
        {"bot": bot.name, "bot_id": bot.pk, "before": before, "after": after}
        for bot, before, after in foreseen.changes
    ]
    return PreviewOut.model_validate(vars(foreseen) | {"changes": changes})


@router.get("leagues/{slug:slug}/disqualify", response=PreviewOut, auth=READER)
def preview_disqualification(request: HttpRequest, slug: str, bot_id: int) -> PreviewOut:
    league = organised_league(request.user, slug)
    entry = get_object_or_404(league.entries, bot__pk=bot_id)
    return _preview(league, partial(rulings.disqualify, entry, None))


@router.post("leagues/{slug:slug}/disqualify", response=LeagueOut)
def disqualify_bot(request: HttpRequest, slug: str, body: OfBot) -> LeagueOut:
    league = organised_league(request.user, slug)
    entry = get_object_or_404(league.entries, bot__pk=body.bot_id)
    rulings.disqualify(entry, signed_in(request.user), body.reason)
    return LeagueOut.of(entry.league)


@router.get("leagues/{slug:slug}/regrade", response=PreviewOut, auth=READER)
def preview_regrade(request: HttpRequest, slug: str, bot_id: int) -> PreviewOut:
    league = organised_league(request.user, slug)
    entry = get_object_or_404(league.entries, bot__pk=bot_id)
    return _preview(league, partial(rulings.regrade, entry, None))


@router.post("leagues/{slug:slug}/regrade", response=LeagueOut)
def regrade_bot(request: HttpRequest, slug: str, body: OfBot) -> LeagueOut:
    """Replay all of a gauntlet entrant's matches, with the version that was frozen."""
    entry = get_object_or_404(organised_league(request.user, slug).entries, bot__pk=body.bot_id)
    rulings.regrade(entry, signed_in(request.user), body.reason)
    return LeagueOut.of(entry.league)


@router.get("matches/{int:id}/void", response=PreviewOut, auth=READER)
def preview_void(request: HttpRequest, id: int) -> PreviewOut:
    match = organised_match(request.user, id)
    return _preview(match.league, partial(rulings.void, match, None))


@router.post("matches/{int:id}/void", response=MatchOut)
def void_match(request: HttpRequest, id: int, body: Reason) -> MatchOut:
    rulings.void(organised_match(request.user, id), signed_in(request.user), body.reason)
    return MatchOut.of(visible_match(request.user, id))


@router.get("matches/{int:id}/replay", response=PreviewOut, auth=READER)
def preview_replay(request: HttpRequest, id: int) -> PreviewOut:
    match = organised_match(request.user, id)
    return _preview(match.league, partial(rulings.replay, match, None))


@router.post("matches/{int:id}/replay", response=MatchOut)
def replay_match(request: HttpRequest, id: int, body: Reason) -> MatchOut:
    """Returns the new match. The old one becomes void when the new one has been played."""
    again = rulings.replay(organised_match(request.user, id), signed_in(request.user), body.reason)
    return MatchOut.of(again)


@router.get("leagues/{slug:slug}/record/{int:id}/undo", response=PreviewOut, auth=READER)
def preview_undoing(request: HttpRequest, slug: str, id: int) -> PreviewOut:
    league = organised_league(request.user, slug)
    return _preview(league, partial(undoing.undo, get_object_or_404(league.rulings, pk=id), None))


@router.post("leagues/{slug:slug}/record/{int:id}/undo", response=RulingOut)
def undo_ruling(request: HttpRequest, slug: str, id: int, body: Reason) -> RulingOut:
    ruling = get_object_or_404(organised_league(request.user, slug).rulings, pk=id)
    undoing.undo(ruling, signed_in(request.user), body.reason)
    return RulingOut.of(ruling)
