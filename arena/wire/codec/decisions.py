"""The referee's questions and the bots' answers as messages."""

from arena.games.errors import NotationError
from arena.games.game import Game, Move
from arena.match import reasons
from arena.match.clock import Terms
from arena.match.plan import Plan
from arena.match.player import Answer, Question
from arena.v1 import bot_pb2
from arena.v1.bot_pb2 import Decision, PlayedMove
from arena.wire.codec.families import MAX_MOVE_BYTES, codec_for
from arena.wire.codec.packing import bytes_field, number_field

_GAME = bytes_field(Decision.GAME_FIELD_NUMBER)
_GAME_NUMBER = number_field(Decision.GAME_NUMBER_FIELD_NUMBER)
_STEP = number_field(Decision.STEP_FIELD_NUMBER)
_SEAT = number_field(Decision.SEAT_FIELD_NUMBER)
_SEATS = number_field(Decision.SEATS_FIELD_NUMBER)
_TEAMS = number_field(Decision.TEAMS_FIELD_NUMBER)
_VIEW = bytes_field(Decision.VIEW_FIELD_NUMBER)
_RECENT = bytes_field(Decision.RECENT_FIELD_NUMBER)
_MOVES = bytes_field(Decision.MOVES_FIELD_NUMBER)
_COMPLETE = number_field(Decision.COMPLETE_FIELD_NUMBER)
_PLAYED_BY = number_field(PlayedMove.SEAT_FIELD_NUMBER)
_PLAYED = bytes_field(PlayedMove.MOVE_FIELD_NUMBER)


def encode_question(plan: Plan, question: Question) -> Decision:
    return Decision.FromString(pack_question(plan, question))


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
    for seat, move in question.view.as_told(question.recent):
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
            return Answer(*turn, unreadable=reasons.MOVE_TOO_LARGE(most=MAX_MOVE_BYTES), note=note)
        case "move":
            try:
                return Answer(*turn, move=codec_for(game).decode_move(message.move), note=note)
            except NotationError as error:
                return Answer(*turn, unreadable=error.message, note=note)
    return Answer(*turn, note=note)
