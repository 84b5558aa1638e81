"""A decision as arrays: the same in training and in a league."""

from collections.abc import Sequence
from typing import Any, Protocol, TypedDict

import numpy as np
from numpy.typing import NDArray

from arena.games import find_game
from arena.games.family import part_for
from arena.games.game import MAX_MOVES, Game, Move, View
from arena.sdk.decision import Decision

ACTIONS = MAX_MOVES


class Encoded(TypedDict):
    observation: NDArray[np.int8]
    """What the seat knows."""
    action_mask: NDArray[np.int8]
    """1 for each action that stands for a move: action `i` is `decision.moves[i]`."""
    moves: NDArray[np.int8]
    """A row for each action, which says what its move does."""


class _Encoding(Protocol):
    MOVE_SIZE: int
    SMALLEST: int

    def view_features(self, view: Any) -> bytearray: ...

    def move_features(self, view: Any, move: Move) -> bytearray: ...


def encoding_of(game: Game[Move]) -> _Encoding:
    encoding: _Encoding = part_for(__package__, game.family)
    return encoding


def encode(decision: Decision) -> Encoded:
    """What the environment would have observed."""
    return encode_view(find_game(decision.game), decision.view, decision.moves)


def encode_view(game: Game[Move], view: View[Move], moves: Sequence[Move]) -> Encoded:
    encoding = encoding_of(game)
    rows, mask = bytearray(ACTIONS * encoding.MOVE_SIZE), bytearray(ACTIONS)
    listed = b"".join([encoding.move_features(view, move) for move in moves])
    rows[: len(listed)], mask[: len(moves)] = listed, b"\1" * len(moves)
    return Encoded(
        observation=np.frombuffer(encoding.view_features(view), np.int8),
        action_mask=np.frombuffer(mask, np.int8),
        moves=np.ndarray((ACTIONS, encoding.MOVE_SIZE), np.int8, rows),
    )
