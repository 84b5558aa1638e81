"""The ladders that a new arena starts with."""

from pathlib import Path

from webui.accounts.models import User
from webui.leagues.league_file import LeagueFile
from webui.leagues.locks import changing_leagues
from webui.leagues.models import League


def add_demos_if_new() -> None:
    with changing_leagues():
        if not League.objects.exists() and not User.objects.exists():
            for path in sorted(Path(__file__).parent.glob("*.toml")):
                LeagueFile.open(path).apply()
