"""The line that a bot's terminal shows after each match."""

import logging
import threading

from arena.text import clean
from arena.v1 import bot_pb2

logger = logging.getLogger(__name__)

REMEMBERED = 256
"""Matches. The `Finish` of one may never come."""


class Results:
    """`Finish` does not say which game was played, so that is kept from the match's decisions."""

    def __init__(self) -> None:
        self._games: dict[str, str] = {}
        self._lock = threading.Lock()

    def note(self, request: bot_pb2.DecideRequest) -> None:
        if request.decisions and request.match_id not in self._games:
            with self._lock:
                self._games[request.match_id] = request.decisions[0].game
                if len(self._games) > REMEMBERED:
                    del self._games[next(iter(self._games))]

    def tell(self, request: bot_pb2.FinishRequest) -> None:
        with self._lock:
            game = self._games.pop(request.match_id, "")
        if request.results:
            logger.info("%s", _summary(request, game))


def _summary(request: bot_pb2.FinishRequest, game: str) -> str:
    firsts, reasons = 0, []
    for result in request.results:
        sides = [side for side, who in enumerate(result.entrants) if who == request.entrant]
        firsts += any(result.places[side] == 1 for side in sides)
        reasons += [fault.reason for fault in result.faults if fault.side in sides]
    rivals = ", ".join(name for i, name in enumerate(request.entrants) if i != request.entrant)
    table = f"{rivals} at {game}" if game else rivals
    forfeits = f"; forfeited {len(reasons)}: {reasons[0]}" if reasons else ""
    return clean(f"Against {table}: first in {firsts} of {len(request.results)}{forfeits}", 1000)
