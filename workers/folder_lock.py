"""One `arena up` for each data folder. The system lets go of the lock when its holder ends."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from filelock import FileLock, Timeout

from arena.errors import InputError
from arena.text import clean_line
from workers.environment import using_data_folder

_LOCK = "up.lock"
_HOLDER = "up.holder"
"""A file of its own, since Windows lets nobody read one that is locked."""


@contextmanager
def running_alone(address: str) -> Iterator[None]:
    with ExitStack() as stack:
        with using_data_folder():
            stack.enter_context(_locked())
            holder = f"process {os.getpid()}, at {address}"
            Path(settings.DATA_DIR, _HOLDER).write_text(holder, encoding="utf-8")
        yield


def refuse_if_running() -> None:
    """It leaves nothing behind where no arena has run."""
    with suppress(OSError):
        if Path(settings.DATA_DIR, _LOCK).exists():
            with _locked():
                pass


@contextmanager
def _locked() -> Iterator[None]:
    try:
        held = FileLock(Path(settings.DATA_DIR, _LOCK)).acquire(blocking=False)
    except Timeout:
        holder = "it is starting"
        with suppress(OSError):
            holder = Path(settings.DATA_DIR, _HOLDER).read_text("utf-8", "replace") or holder
        raise InputError(
            f"arena up is already running on {settings.DATA_DIR} ({clean_line(holder, 300)}): "
            "use that one, stop it first, or choose another --data"
        ) from None
    with held:
        yield
