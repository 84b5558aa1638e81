"""Finding the conversions for a game."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any, Protocol

from arena.games.family import part_for
from arena.games.game import Game, Move, View
from arena.v1 import bot_pb2, game_pb2

MAX_MOVE_BYTES = 1024
"""Several times the longest legal move, so that no bot can make us work long on one."""
_SHORT = 32


class Codec(Hashable, Protocol):
    """A module that converts one family of games. Decoding raises `NotationError`.

    To pack is to give the bytes of the message that encoding would give.
    """

    def encode_move(self, move: Move) -> game_pb2.Move: ...

    def pack_move(self, move: Move) -> bytes: ...

    def decode_move(self, message: game_pb2.Move) -> Move: ...

    def encode_view(self, view: Any) -> game_pb2.View: ...

    def pack_view(self, view: Any) -> bytes: ...

    def decode_view(self, decision: bot_pb2.Decision) -> View[Move]: ...


def codec_for(game: Game[Move]) -> Codec:
    codec: Codec = part_for(__package__, game.family)
    return codec


def decode_moves(codec: Codec, messages: Sequence[game_pb2.Move]) -> list[Move]:
    """Most moves come up again and again, and a move is immutable, so short ones are remembered."""
    return [
        _remembered(codec, data)
        if len(data := each.SerializeToString()) < _SHORT
        else codec.decode_move(each)
        for each in messages[:]
    ]


@lru_cache(8192)
def _remembered(codec: Codec, data: bytes) -> Move:
    return codec.decode_move(game_pb2.Move.FromString(data))
