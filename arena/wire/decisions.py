"""The referee's questions and the bots' answers as messages."""

from arena.games.errors import NotationError
from arena.games.game import Game, Move
from arena.match.clock import Terms
from arena.match.plan import Plan
from arena.match.player import Answer, Question
from arena.v1 import bot_pb2
from arena.wire.codec import MAX_MOVE_BYTES, codec_for
from arena.wire.packing import bytes_field, number_field

# The numbers are those of `Decision` and `PlayedMove` in bot.proto.
_GAME, _GAME_NUMBER, _STEP = bytes_field(1), number_field(2), number_field(3)
_SEAT, _SEATS, _TEAMS = number_field(4), number_field(5), number_field(6)
_VIEW, _RECENT, _MOVES, _COMPLETE = bytes_field(7), bytes_field(8), bytes_field(9), number_field(10)
_PLAYED_BY, _PLAYED = number_field(1), bytes_field(2)


def encode_question(plan: Plan, question: Question) -> bot_pb2.Decision:
    return bot_pb2.Decision.FromString(pack_question(plan, question))


def pack_question(plan: Plan, question: Question) -> bytes:
    codec = codec_for(plan.game)
    pack_move = codec.pack_move
    fields = [
        _GAME(plan.game.id.encode()),
        _GAME_NUMBER[question.game_number],
        _STEP[question.step],
        _SEAT[question.view.seat],
        _SEATS[plan.seating.seats],
        _TEAMS[plan.seating.teams],
        _VIEW(codec.pack_view(question.view)),
        _COMPLETE[question.legal.complete],
    ]
    for seat, move in question.recent:
        fields.append(_RECENT(_PLAYED_BY[seat] + _PLAYED(pack_move(move))))
    for move in question.legal.moves:
        fields.append(_MOVES(pack_move(move)))
    return b"".join(fields)


def state_terms(request: bot_pb2.DecideRequest, terms: Terms) -> None:
    request.time_allowed_ms = milliseconds(terms.allowed)
    request.time_charged_ms = milliseconds(terms.charged)
    request.bank_ms = milliseconds(terms.bank)


def milliseconds(seconds: float) -> int:
    return min(round(seconds * 1000), 2**32 - 1)


def decode_answer(game: Game[Move], message: bot_pb2.Answer) -> Answer:
    turn, note = (message.game_number, message.step), message.note
    match message.WhichOneof("choice"):
        case "index":
            return Answer(*turn, index=message.index, note=note)
        case "error":
            return Answer(*turn, error=message.error, note=note)
        case "move" if message.move.ByteSize() > MAX_MOVE_BYTES:
            return Answer(*turn, unreadable=f"a move is at most {MAX_MOVE_BYTES} bytes", note=note)
        case "move":
            try:
                return Answer(*turn, move=codec_for(game).decode_move(message.move), note=note)
            except NotationError as error:
                return Answer(*turn, unreadable=str(error), note=note)
    return Answer(*turn, note=note)
