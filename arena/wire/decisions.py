"""The referee's questions and the bots' answers as messages."""

from arena.games.errors import NotationError
from arena.games.game import Game, Move
from arena.match.clock import Terms
from arena.match.plan import Plan
from arena.match.player import Answer, Question
from arena.v1 import bot_pb2
from arena.wire.codec import MAX_MOVE_BYTES, codec_for


def encode_question(plan: Plan, question: Question) -> bot_pb2.Decision:
    write_question(plan, question, decision := bot_pb2.Decision())
    return decision


def write_question(plan: Plan, question: Question, decision: bot_pb2.Decision) -> None:
    codec = codec_for(plan.game)
    decision.game = plan.game.id
    decision.game_number = question.game_number
    decision.step = question.step
    decision.seat = question.view.seat
    decision.seats = plan.seating.seats
    decision.teams = plan.seating.teams
    decision.complete = question.legal.complete
    codec.write_view(question.view, decision.view)
    for seat, move in question.recent:
        codec.write_move(move, decision.recent.add(seat=seat).move)
    listed = decision.moves
    for move in question.legal.moves:
        codec.write_move(move, listed.add())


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
