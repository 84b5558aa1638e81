"""Quick guesses at what a move and a position are worth, for bots to build on."""

from typing import Any, Protocol

from arena.games.cassino.view import View as CassinoView
from arena.games.crapaud.view import View as CrapaudView
from arena.games.game import Move, View
from arena.sdk.hunches import cassino, crapaud


class _Hunches(Protocol):
    def merit(self, view: Any, move: Move) -> float: ...

    def advantage(self, view: Any) -> float: ...


_HUNCHES: dict[type, _Hunches] = {CassinoView: cassino, CrapaudView: crapaud}


def merit(view: View[Move], move: Move) -> float:
    """How good `move` looks, with no thought for the reply. Only the order means anything."""
    return _HUNCHES[type(view)].merit(view, move)


def advantage(view: View[Move]) -> float:
    """About how far the seat's side is ahead of its rivals' average, in points or lives."""
    return _HUNCHES[type(view)].advantage(view)
