"""Finding the conversions for a game."""

from typing import Any, Protocol

from arena.games.game import Game, Move, View
from arena.v1 import bot_pb2, game_pb2
from arena.wire import cassino, crapaud

MAX_MOVE_BYTES = 1024
"""Several times the longest legal move, so that no bot can make us work long on one."""


class Codec(Protocol):
    """A module that converts one family of games. Decoding raises `NotationError`."""

    def encode_move(self, move: Move) -> game_pb2.Move: ...

    def decode_move(self, message: game_pb2.Move) -> Move: ...

    def encode_view(self, view: Any) -> game_pb2.View: ...

    def decode_view(self, decision: bot_pb2.Decision) -> View[Move]: ...


_CODECS: dict[str, Codec] = {"crapaud": crapaud, "cassino": cassino}


def codec_for(game: Game[Move]) -> Codec:
    return _CODECS[game.family]
