"""Looking into the rig's databases from this process. Importing this sets Django up."""

import os
from pathlib import Path

import django
import environ
from django.core.management import call_command
from django.db import connections

SECRET_KEY = "for the rig only"

for _name in [name for name in os.environ if name.startswith("ARENA_")]:
    del os.environ[_name]
os.environ |= {"ARENA_SECRET_KEY": SECRET_KEY, "DJANGO_SETTINGS_MODULE": "webui.settings"}
django.setup()

_SQLITE = dict(connections.settings["default"])


def use_database(where: str | Path) -> None:
    """Make it the models' database. `where` is PostgreSQL's URL, or a data folder."""
    if isinstance(where, Path):
        database = {"NAME": where / "arena.sqlite3"}
    else:
        database = {"OPTIONS": {}} | environ.Env.db_url_config(where)
    connections["default"].close()
    connections.settings["default"] = _SQLITE | database
    del connections["default"]


def open_database(where: str | Path) -> dict[str, str]:
    """Use it and migrate it. Returns the settings that name it to a service."""
    if isinstance(where, Path):
        where.mkdir(exist_ok=True)
    use_database(where)
    call_command("migrate", verbosity=0, skip_checks=True)
    setting = "ARENA_DATA" if isinstance(where, Path) else "ARENA_DATABASE_URL"
    return {setting: str(where), "ARENA_SECRET_KEY": SECRET_KEY}
