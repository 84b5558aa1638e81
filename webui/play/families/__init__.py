"""For each family: a legal move as a visitor meets it, and what a visitor may see of the table."""

from typing import Any, NotRequired, Protocol, TypedDict

from arena.games.family import part_for
from arena.games.game import Game, Move
from webui.replay.schema import Sentence, Table


class Offer(TypedDict):
    move: str
    """In the rules' notation."""
    say: Sentence
    picks: list[str]
    """`hand:8S` for a card of the hand, `8S` for one anywhere else, and `stock`."""
    atOnce: NotRequired[bool]
    """Picking it is playing it."""
    wins: NotRequired[bool]


class Host(Protocol):
    def offer(self, view: Any, move: Move) -> Offer: ...

    def table_seen_by(self, seat: int, table: Table) -> Table: ...


def host_for(game: Game[Move]) -> Host:
    host: Host = part_for(__name__, game.family)
    return host
