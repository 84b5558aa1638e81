"""The `lines` protocol: a decision as one line of JSON, and a line of text as its answer."""

import json
import re
from typing import Any

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from arena.errors import InputError
from arena.games import find_game
from arena.games.errors import NotationError
from arena.text import quoted
from arena.v1 import bot_pb2, cards_pb2
from arena.wire.codec.cards import decode_optional_card
from arena.wire.codec.families import codec_for, decode_moves

MAX_ANSWER_BYTES = 4096


class UnreadableAnswerError(InputError):
    """The message goes on from the bot's name."""


def encode_line(decision: bot_pb2.Decision, match_id: str, time_left: float) -> bytes:
    codec = codec_for(game := find_game(decision.game))
    document = {
        "game": decision.game,
        "match_id": match_id,
        "game_number": decision.game_number,
        "step": decision.step,
        "seat": decision.seat,
        "seats": decision.seats,
        "teams": decision.teams,
        "time_left": round(max(0.0, time_left), 3),
        "view": _plain(getattr(decision.view, game.family)),
        "recent": [
            {"seat": each.seat, "move": str(codec.decode_move(each.move))}
            for each in decision.recent
        ],
        "moves": list(map(str, decode_moves(codec, decision.moves))),
        "complete": decision.complete,
    }
    return json.dumps(document).encode() + b"\n"


def _plain(message: Message) -> Any:
    """Unlike protobuf's own JSON, it has every field, cards in notation, and piles as lists."""
    fields = {field.name: _field(message, field) for field in message.DESCRIPTOR.fields}
    return fields["cards"] if isinstance(message, cards_pb2.Cards) else fields


def _field(message: Message, field: Any) -> Any:
    value = getattr(message, field.name)
    if field.is_repeated:
        return [_value(field, each) for each in value[:]]
    return None if field.has_presence and not message.HasField(field.name) else _value(field, value)


def _value(field: FieldDescriptor, value: Any) -> Any:
    if field.enum_type is cards_pb2.Card.DESCRIPTOR:
        card = decode_optional_card(value)
        return card and str(card)
    return _plain(value) if field.message_type else value


def decode_line(decision: bot_pb2.Decision, line: bytes) -> bot_pb2.Answer:
    """Whether a move in notation is legal is left to the referee."""
    answer = bot_pb2.Answer(game_number=decision.game_number, step=decision.step)
    game, text = find_game(decision.game), line.decode("utf-8-sig", errors="replace").strip()
    last = len(decision.moves) - 1
    if re.fullmatch("[0-9]{1,9}", text) and int(text) <= last:
        answer.index = int(text)
        return answer
    try:
        answer.move.CopyFrom(codec_for(game).encode_move(game.parse_move(text)))
    except NotationError:
        example = codec_for(game).decode_move(decision.moves[0])
        raise UnreadableAnswerError(
            f'printed {quoted(text)}, which is not a move: print one such as "{example}" with no '
            f"quotes, or its index from 0 to {last}, and send all else to standard error"
        ) from None
    return answer
