"""The ladders that a new arena starts with."""

from pathlib import Path

from django.conf import settings
from django.utils import timezone

from arena.text import counted
from webui.accounts.models import User
from webui.leagues.config.league_file import LeagueFile
from webui.leagues.config.spec import LeagueSpec
from webui.leagues.lifecycle.deleting import delete_leagues
from webui.leagues.locks import changing_leagues
from webui.leagues.models import League

_MARKS_OF_A_DEMO = {"slug", "name", "description", "game", "format"}


def add_demos_if_new() -> None:
    with changing_leagues():
        if not (League.objects.exists() or User.objects.exists() or _unwanted().exists()):
            for file in _files():
                file.apply()


def remove_demos(*, even_if_entered: bool) -> list[str]:
    """Returns a line for each league that has a demo's slug. Authors' bots outlive it."""
    _unwanted().touch()
    lines, doomed = [], []
    with changing_leagues():
        for spec in (file.spec for file in _files()):
            if league := League.objects.filter(slug=spec.slug).first():
                reason = _reason_to_keep(league, spec, even_if_entered)
                outcome = f"kept, because {reason}" if reason else "removed"
                lines.append(f"{league.name} ({league.slug}): {outcome}.")
                doomed += [] if reason else [league.pk]
        League.objects.filter(pk__in=doomed).update(archived_at=timezone.now())
    delete_leagues(list(League.objects.filter(pk__in=doomed)))
    return lines


def _reason_to_keep(league: League, demo: LeagueSpec, even_if_entered: bool) -> str:
    same = League.objects.filter(**demo.model_dump(include=_MARKS_OF_A_DEMO)).exists()
    listed = set(league.listed_bots.values_list("name", "house"))
    if not same or listed != {(bot.name, bot.house) for bot in demo.bots}:
        return "it is not the demo, or has been changed"
    if league.roster.exists() or league.borrowers.exists() or league.finals.exists():
        return "it has a roster, or seeds another league"
    if not even_if_entered and (entered := league.entries.filter(bot__listed_in=None).count()):
        return f"authors have entered {counted(entered, 'bot')}: add --force to erase their results"
    return ""


def _files() -> list[LeagueFile]:
    return [LeagueFile.open(path) for path in sorted(Path(__file__).parent.glob("*.toml"))]


def _unwanted() -> Path:
    """Without this file, an arena whose demos were all that it held would pass for a new one."""
    return Path(settings.DATA_DIR, "no-demos")
