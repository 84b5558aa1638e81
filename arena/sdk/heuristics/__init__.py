"""Quick guesses at what a move and a position are worth, for bots to build on."""

from typing import Any, Protocol

from arena.games.cassino.view import View as CassinoView
from arena.games.crapaud.view import View as CrapaudView
from arena.games.game import Move, View
from arena.sdk.heuristics import cassino, crapaud


class _Heuristics(Protocol):
    def merit(self, view: Any, move: Move) -> float: ...

    def advantage(self, view: Any) -> float: ...


_HEURISTICS: dict[type, _Heuristics] = {CassinoView: cassino, CrapaudView: crapaud}


def merit(view: View[Move], move: Move) -> float:
    """How good `move` looks, with no thought for the reply. Only the order means anything."""
    return _HEURISTICS[type(view)].merit(view, move)


def advantage(view: View[Move]) -> float:
    """About how far the seat's side is ahead of its rivals' average, in points or lives."""
    return _HEURISTICS[type(view)].advantage(view)
