"""The one change that is ever made to a stored log: taking names out of its header."""

import hashlib
import time
from collections.abc import Mapping, Sequence

from arena.wire.logfile.log import LogError, rename_entrants
from webui.leagues.models import EarlierHash, MatchLog

TURN = 0.25
"""Seconds for which one batch holds the lock, or for as long as one log takes."""


def rewrite_some(ids: Sequence[int], entrants: Mapping[int, tuple[str, str]]) -> list[int]:
    """Under `changing_leagues`. Returns the ids that it got to. A second time changes nothing."""
    deadline, done = time.monotonic() + TURN, []
    for pk in ids:
        if log := MatchLog.objects.select_for_update().filter(pk=pk).first():
            _rewrite(log, entrants)
        done.append(pk)
        if time.monotonic() > deadline:
            break
    return done


def _rewrite(log: MatchLog, entrants: Mapping[int, tuple[str, str]]) -> None:
    old = bytes(log.data)
    is_sound = log.pruned or hashlib.sha256(old).hexdigest() == log.sha256
    try:
        log.data = rename_entrants(old, entrants)
    except LogError:
        # Nobody can use it, and the name may still be in it.
        log.data, is_sound = b"", False
    if log.data == old:
        return
    # A log that was not as published keeps that hash, so that the audit still reports it.
    if is_sound:
        EarlierHash.objects.create(match_id=log.pk, sha256=log.sha256)
        log.sha256 = hashlib.sha256(log.data).hexdigest()
    log.save(update_fields=["data", "sha256"])
