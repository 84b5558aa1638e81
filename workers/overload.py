"""What follows when bots run out of time on a machine that has too much to do."""

import logging
import socket
from contextlib import suppress

from django.db import Error

from arena.match.record import FaultKind, Header
from webui.leagues.health import OVERLOAD_NOTED_EVERY, note_incident_once
from webui.leagues.locks import exclusive
from webui.leagues.models import Incident
from workers.load import LoadWatch

logger = logging.getLogger(__name__)


def spoilt_by_overload(header: Header, load: LoadWatch) -> bool:
    """Whether the match must not count. Any lateness on an overloaded machine is reported.

    While one side kept to its clock the result stands, or a losing bot could simply hang.
    """
    late = _entrants_with(FaultKind.TIMEOUT, header)
    if not (late and load.was_overloaded()):
        return False
    _report()
    present = set(range(len(header.entrants))) - _entrants_with(FaultKind.ABSENT, header)
    return late == present


def _entrants_with(kind: FaultKind, header: Header) -> set[int]:
    return {
        result.entrants[fault.side]
        for result in header.results
        for fault in result.faults
        if fault.kind is kind
    }


def _report() -> None:
    detail = (
        f"{socket.gethostname()} has more work than cores, and bots have run out of time: "
        "lower ARENA_MATCH_SLOTS, or run the bots on another machine"
    )
    # The result may yet be stored, so it is not lost for want of a report.
    with suppress(Error), exclusive("overload"):
        if note_incident_once(Incident.Kind.OVERLOADED, detail, within=OVERLOAD_NOTED_EVERY):
            logger.warning("%s", detail)
