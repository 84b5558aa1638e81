"""Getting Django ready, in a process that was started by one of our commands.

Every `arena` command loads this module, so it imports Django only when it is called.
"""

import atexit
import gc
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from arena.errors import InputError

if TYPE_CHECKING:
    from webui.leagues.config.applying import Applied


def set_up_django(data: Path | None = None) -> None:
    """The data folder goes into the environment, so that child processes use it too."""
    import django

    if data is not None:
        os.environ["ARENA_DATA"] = str(data.absolute())
    os.environ["DJANGO_SETTINGS_MODULE"] = "webui.settings"
    django.setup()
    atexit.register(_end_quickly)


def _end_quickly() -> None:
    """Python's last collection of all that Django has loaded takes a quarter of a short command."""
    from django.db import connections

    connections.close_all()
    gc.freeze()


def write_secret(path: Path, mode: int = 0o600) -> str:
    """The secret in `path`, which is made up if the file is not there."""
    if not path.exists():
        draft = path.with_name(f"{path.name}.{os.getpid()}")
        try:
            with open(draft, "w", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(secrets.token_urlsafe(48))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    return path.read_text().strip()


def open_arena_with(league_file: Path, data: Path | None) -> "Applied":
    """The file is read first, so that a mistake in it leaves no data folder behind."""
    set_up_django(data)

    from webui.leagues.config.league_file import LeagueFile

    file = LeagueFile.open(league_file)
    open_arena(data, create=True)
    return file.apply()


def open_arena(data: Path | None, *, create: bool) -> None:
    """Set up Django on a data folder whose key and database are ready for use."""
    from django.conf import settings
    from django.core.management import call_command

    set_up_django(data)
    if not create:
        require_arena()
    with using_data_folder():
        if not os.environ.get("ARENA_SECRET_KEY"):
            settings.SECRET_KEY = write_secret(settings.SECRET_KEY_FILE)
    with explaining_database():
        call_command("migrate", verbosity=0, skip_checks=True)


def require_arena() -> None:
    from django.conf import settings
    from django.db import connection

    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        raise InputError(f"there is no arena in {settings.DATA_DIR}: name its folder with --data")


@contextmanager
def using_data_folder() -> Iterator[None]:
    """Makes it, if need be."""
    from django.conf import settings

    folder: Path = settings.DATA_DIR
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield
    except OSError as error:
        _refuse_if_disk_is_full(error)
        raise InputError(f"cannot use {folder} ({error.strerror}): choose another --data") from None


@contextmanager
def explaining_database() -> Iterator[None]:
    from django.db import DatabaseError, connection

    try:
        yield
    except DatabaseError as error:
        _refuse_if_disk_is_full(error)
        cause = first_line(error)
        where = "the data folder" if connection.vendor == "sqlite" else "ARENA_DATABASE_URL"
        raise InputError(f"the database cannot be used ({cause}): check {where}") from None


@contextmanager
def explaining_full_disk() -> Iterator[None]:
    """Around a whole command, whose database may run out of room at any write."""
    try:
        yield
    except Exception as error:
        from django.db import Error

        if isinstance(error, Error):
            _refuse_if_disk_is_full(error)
        raise


def _refuse_if_disk_is_full(error: Exception) -> None:
    from django.conf import settings
    from django.db import connection

    from webui import disk

    if disk.caused(error):
        is_here = isinstance(error, OSError) or connection.vendor == "sqlite"
        what = settings.DATA_DIR if is_here else "the database"
        raise InputError(f"the disk is full: free some space for {what}, and try again") from None


def first_line(error: Exception) -> str:
    """A database's further lines quote the query, or the row."""
    return str(error).strip().partition("\n")[0]
