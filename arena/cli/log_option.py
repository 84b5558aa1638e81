"""`--log`, for the commands that play."""

import os
from collections.abc import Sequence
from pathlib import Path

from arena.errors import InputError
from arena.match.record import Log
from arena.wire.logfile.log import encode_log


def check_writable(log: Path, players: Sequence[str]) -> None:
    """Before the match, which may be long."""
    if log.is_dir() or not os.access(log if log.exists() else log.parent, os.W_OK):
        raise InputError(f"cannot write {log}: give --log a file in a folder that exists")
    if log.suffix == ".py" or str(log) in players:
        raise InputError(f"--log would overwrite the bot {log}: give it a file such as a.arenalog")


def save(path: Path, log: Log) -> None:
    try:
        path.write_bytes(encode_log(log))
    except OSError as error:
        raise InputError(f"cannot write {path} ({error.strerror}): choose another file") from None
