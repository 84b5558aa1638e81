"""One decision in a file: a `DecideRequest` that holds it alone, on a fresh clock."""

from google.protobuf.message import DecodeError

from arena.errors import InputError
from arena.games import find_game
from arena.match.clock import Clock
from arena.match.plan import Plan
from arena.match.player import Question
from arena.v1 import bot_pb2
from arena.wire.codec import codec_for
from arena.wire.decisions import encode_question, state_terms


def encode_decision_file(plan: Plan, question: Question) -> bytes:
    request = bot_pb2.DecideRequest(
        match_id=plan.match_id,
        seed_hash=plan.seed.hash,
        decisions=[encode_question(plan, question)],
    )
    state_terms(request, Clock(plan.time_control).terms(1))
    return request.SerializeToString()


def decode_decision_file(data: bytes) -> bot_pb2.DecideRequest:
    try:
        request = bot_pb2.DecideRequest.FromString(data)
        (decision,) = request.decisions
        game = find_game(decision.game)
        codec = codec_for(game)
        view = codec.decode_view(decision)
        moves = [view.judge(codec.decode_move(move)) for move in decision.moves]
        is_whole = moves and decision.view.WhichOneof("family") == game.family and str(view)
    except (DecodeError, InputError, ValueError, LookupError, ArithmeticError):
        is_whole = False
    if not is_whole:
        raise InputError(
            "this is not a decision: download one from a replay, "
            "or give a log with --game and --step"
        )
    return request
