"""Which of our duties are failing now, and for which league."""

from arena.text import clean_line
from webui.leagues.health import note_incident
from webui.leagues.models import Failure, Incident, League


def note_failure(duty: Failure.Duty, league: League | None, cause: str) -> bool:
    """True if it was not failing already. Only then is it an incident."""
    detail = clean_line(cause, 500)
    if Failure.objects.filter(duty=duty, league=league).update(detail=detail):
        return False
    Failure.objects.create(duty=duty, league=league, detail=detail)
    if league:
        note_incident(Incident.Kind.LEAGUE_FAILED, f"{league.slug}: {detail}")
    else:
        note_incident(Incident.Kind.DUTY_FAILED, f"{duty}: {detail}")
    return True


def note_success(duty: Failure.Duty, league: League | None) -> None:
    Failure.objects.filter(duty=duty, league=league).delete()
