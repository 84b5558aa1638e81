"""A bot, as the referee sees it."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from arena.games.game import LegalMoves, Move, View
from arena.match.clock import Terms
from arena.match.plan import Plan
from arena.match.record import Entrant, Header
from arena.match.stopwatch import Stopwatch


class PlayedMove(NamedTuple):
    seat: int
    move: Move


# This and `Answer` are made for every decision, and a frozen one would cost three times as much.
@dataclass(slots=True)
class Question:
    """One decision that a bot owes."""

    game_number: int
    step: int
    view: View[Move]
    recent: tuple[PlayedMove, ...]
    legal: LegalMoves[Move]


@dataclass(slots=True)
class Answer:
    """What a bot said, not yet judged. At most one of the four choices is set."""

    game_number: int
    step: int
    index: int | None = None
    move: Move | None = None
    error: str | None = None
    unreadable: str | None = None
    """Why what the bot sent as a move is none."""
    note: str = ""


class ConnectionLostError(Exception):
    """The call may be tried again."""


class CallFailedError(Exception):
    """The bot refused the call, or its reply was of no use."""

    def __init__(self, reason: str, private_detail: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.private_detail = private_detail


class Call(Protocol):
    """Questions that are ready to go, so that no bot's clock runs while we encode."""

    @property
    def questions(self) -> Sequence[Question]: ...

    async def send(self, terms: Terms) -> Sequence[Answer]:
        """Raises `ConnectionLostError` or `CallFailedError`. The referee keeps the deadline."""


class Player(Protocol):
    @property
    def entrant(self) -> Entrant: ...

    @property
    def is_ours(self) -> bool:
        """Whether the platform runs this bot, and so answers for its failures."""

    def prepare(self, plan: Plan, questions: Sequence[Question]) -> Sequence[Call]:
        """As few calls as the bot's limits allow."""

    def turn(self, stopwatch: Stopwatch) -> AbstractAsyncContextManager[None]:
        """Held while the bot is asked. Bots that share a core wait here, off their clocks."""

    async def forget(self) -> None:
        """Start the bot afresh, with no memory of the match so far, if it is an uploaded one."""

    async def finish(self, header: Header, entrant: int) -> None:
        """Tell the bot the results, if it will listen."""


@dataclass(frozen=True)
class Absentee:
    """An entrant that did not come. It forfeits every game, and the others play on."""

    entrant: Entrant
