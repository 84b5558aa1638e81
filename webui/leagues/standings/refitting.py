"""Storing a league's standings. The fit is never made while a lock is held."""

from collections.abc import Sequence

from django.db.models import Max

from webui.leagues.failures import note_success
from webui.leagues.locks import changing_leagues
from webui.leagues.models import Failure, LadderFit, League, RatingPoint, Standing
from webui.leagues.standings.counting import what_counts
from webui.leagues.standings.ladder_fit import PairingFit
from webui.leagues.standings.table import work_out

HISTORY_STEP = 1.1
"""A version gets a new point in its history whenever its games have grown by this factor."""


def refit(league: League) -> None:
    """Store the standings as of now, unless later ones are there by the time they are ready."""
    league.refresh_from_db()
    if league.state == League.State.FINISHED:
        return
    unfinished = set(league.matches.unfinished().values_list("pk", flat=True))
    counted = what_counts(league)
    ratings, table = work_out(counted)
    for_pairing = (
        PairingFit.of(counted, ratings, unfinished).to_bytes() if league.is_ladder else None
    )
    facts = {"earlier_rules": False, "rating_method": ratings.method}
    with changing_leagues():
        not_newer = League.objects.filter(pk=league.pk, rated_revision__lte=league.revision)
        unfixed = not_newer.exclude(state=League.State.FINISHED)
        if not unfixed.update(rated_revision=league.revision, **facts):
            return
        league.standings.all().delete()
        Standing.objects.bulk_create(table)
        _extend_history(league, table)
        LadderFit.objects.filter(league=league).delete()
        if for_pairing:
            LadderFit.objects.create(league=league, revision=league.revision, data=for_pairing)
        note_success(Failure.Duty.REFIT, league)
    league.refresh_from_db()


def bring_up_to_date(league: League) -> None:
    """For whoever takes marks away, and must not get those from before a ruling."""
    league.refresh_from_db()
    if not league.is_rated:
        refit(league)


def _extend_history(league: League, table: Sequence[Standing]) -> None:
    current = league.history.filter(version__in=league.standings.values("version"))
    charted = dict(current.values_list("version").annotate(Max("games")))
    step = HISTORY_STEP if league.state == League.State.RUNNING else 1
    RatingPoint.objects.bulk_create(
        RatingPoint(
            league=league,
            version=row.version,
            rating=row.rating,
            low=row.low,
            high=row.high,
            games=row.games,
        )
        for row in table
        if row.games > step * charted.get(row.version_id, 0)
    )
