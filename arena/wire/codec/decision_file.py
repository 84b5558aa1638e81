"""One decision in a file: a `DecideRequest` that holds it alone, on a fresh clock."""

from google.protobuf.message import DecodeError

from arena.errors import InputError
from arena.games import find_game
from arena.games.game import Seating
from arena.match.clock import Clock
from arena.match.plan import Plan
from arena.match.player import Question
from arena.match.record import Chooser, Log
from arena.match.replay import plan_of, question_at
from arena.text import clean_line
from arena.v1 import bot_pb2
from arena.v1.log_pb2 import DecisionFileExtras
from arena.wire.codec.decisions import encode_question, state_terms
from arena.wire.codec.families import MAX_MOVE_BYTES, codec_for

MAX_VIEW_BYTES = 16 * 1024
MAX_MOVES = 1000
"""Each is several times what a referee sends, and together they bound the work of judging."""


def encode_decision_file(plan: Plan, question: Question, played: str = "") -> bytes:
    request = bot_pb2.DecideRequest(
        match_id=plan.match_id,
        seed_hash=plan.announced_hash,
        decisions=[encode_question(plan, question)],
    )
    state_terms(request, Clock(plan.time_control).terms(1))
    return request.SerializeToString() + DecisionFileExtras(played=played).SerializeToString()


def decision_file_of(log: Log, game_number: int, step: int) -> bytes:
    question, steps = question_at(log, game_number, step), log.games[game_number - 1].steps
    played = [str(made.move) for made in steps[step - 1 : step] if made.chooser is Chooser.BOT]
    return encode_decision_file(plan_of(log.header), question, *played)


def move_played(data: bytes) -> str:
    """Of a file that has been decoded."""
    try:
        return clean_line(DecisionFileExtras.FromString(data).played, MAX_MOVE_BYTES)
    except DecodeError:
        return ""


def decode_decision_file(data: bytes) -> bot_pb2.DecideRequest:
    try:
        request = bot_pb2.DecideRequest.FromString(data)
        request.DiscardUnknownFields()
        (decision,) = request.decisions
        is_whole = _is_whole(decision)
    except (DecodeError, InputError, ValueError, LookupError, ArithmeticError):
        is_whole = False
    if not is_whole:
        raise InputError(
            "this is not a decision: download one from a replay, "
            "or give a log with --game and --step"
        )
    return request


def _is_whole(decision: bot_pb2.Decision) -> bool:
    """Whether a bot could read all of it. One that cannot be read may raise instead."""
    game = find_game(decision.game)
    if not (
        Seating(decision.seats, decision.teams) in game.seatings
        and decision.seat < decision.seats
        and decision.view.WhichOneof("family") == game.family
        and decision.view.ByteSize() <= MAX_VIEW_BYTES
        and 0 < len(decision.moves) <= MAX_MOVES
        and all(move.ByteSize() <= MAX_MOVE_BYTES for move in decision.moves)
    ):
        return False
    codec = codec_for(game)
    view = codec.decode_view(decision)
    for move in decision.moves:
        view.judge(codec.decode_move(move))
    for played in decision.recent:
        codec.decode_move(played.move)
    return bool(str(view))
