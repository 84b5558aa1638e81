"""A fault's reason keeps its code and parameters through a log."""

from random import Random

import grpc
import pytest

from arena.games import GAMES
from arena.games.cards import PACK
from arena.games.cassino.builds import NamedBuild
from arena.games.cassino.judging import judge
from arena.games.cassino.moves import Move, Verb
from arena.games.errors import IllegalMoveError
from arena.match import reasons
from arena.match.clock import TimeControl
from arena.match.record import Fault, FaultKind, GameResult
from arena.match.table import Table
from arena.match.tally import tally
from arena.messages import Message, to_json
from arena.v1 import bot_pb2, game_pb2
from arena.v1.game_pb2 import ReasonClause, ReasonParam
from arena.wire.codec.reasons import decode_reason
from arena.wire.codec.results import decode_result, encode_result
from arena.wire.logfile.log import decode_header, encode_log
from tests.support.bots import ScriptedBot, first_moves, hang, plan_for, referee
from tests.support.cassino import position


def answering(**choice):
    return lambda request, context: [
        bot_pb2.Answer(game_number=d.game_number, step=d.step, note="secret", **choice)
        for d in request.decisions
    ]


def aborting(status):
    return lambda request, context: context.abort(status, "secret")


def stored(objection):
    fault = Fault(0, 1, FaultKind.ILLEGAL_MOVE, reasons.ILLEGAL_MOVE(objection=objection))
    result = GameResult(1, (0, 1), (0, 0), (2, 1), (fault,))
    return decode_result(encode_result(result, coded=True)).faults[0].reason


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        (answering(index=9999), "illegal-move"),
        (answering(move=game_pb2.Move()), "illegal-move"),
        (answering(), "empty-answer"),
        (answering(error="secret"), "reported-error"),
        (lambda request, context: [], "no-answer"),
        (lambda request, context: first_moves(request) * 2, "too-many-answers"),
        (aborting(grpc.StatusCode.INTERNAL), "call-failed"),
        (aborting(grpc.StatusCode.UNKNOWN), "call-failed-with-hint"),
        (aborting(grpc.StatusCode.UNAVAILABLE), "connection-lost"),
        (hang, "out-of-time"),
    ],
)
def test_a_log_keeps_the_code_of_each_reason_and_none_of_the_bots_words(serve, answer, code):
    plan = plan_for(time_control=TimeControl(move_time=0.05, bank=1.5))
    log = referee(plan, serve(ScriptedBot(answer)), serve("random")).log
    given = next(iter(tally(log.header)[0].faults))
    read = next(iter(tally(decode_header(encode_log(log)))[0].faults))
    assert read.code == code
    assert to_json(read) == to_json(given)
    assert "secret" not in str(to_json(read))


@pytest.mark.parametrize("game", GAMES)
def test_every_objection_of_a_game_comes_back_whole(game):
    table, chance = Table(plan_for(game), 1, stand_in=None), Random(1)
    earlier, codes = [], set()
    for _, question in table.decisions():
        for move in earlier[-12:]:
            try:
                question.view.judge(move)
            except IllegalMoveError as error:
                objection = error.message
            else:
                continue
            assert to_json(stored(objection).params["objection"]) == to_json(objection)
            codes.add(objection.code)
        earlier += question.legal.moves
        table.play(chance.choice(question.legal.moves), 0)
    assert codes


def test_a_huge_build_is_cut_short_in_the_reason():
    here = position("5H", "8S")
    move = Move(Verb.TAKE, here.hand[0], builds=(NamedBuild(8, (PACK * 15,)),))
    with pytest.raises(IllegalMoveError) as refusal:
        judge(here, move)
    reason = stored(refusal.value.message)
    assert (reason.code, len(reason) < 200) == ("illegal-move", True)


def test_a_reason_too_long_to_be_stored_twice_keeps_its_english():
    reason = stored("x" * 400)
    assert (type(reason), reason) == (str, "made an illegal move: " + "x" * 400)


def objection_of(**value):
    return [ReasonParam(name="objection", **value)]


@pytest.mark.parametrize(
    ("code", "params"),
    [
        ("", []),
        ("from-a-later-release", []),
        ("was-absent", []),
        ("illegal-move", []),
        ("illegal-move", objection_of()),
        ("illegal-move", objection_of(real=float("nan"))),
        ("illegal-move", objection_of(text="x" * 5000)),
        ("illegal-move", objection_of(clause=ReasonClause(code="unheard-of"))),
        ("illegal-move", objection_of(clause=ReasonClause(code="out-of-time"))),
    ],
)
def test_a_code_that_is_missing_or_does_not_fit_leaves_the_english(code, params):
    fault = game_pb2.Fault(reason="cheated", code=code, params=params)
    reason = decode_reason(fault, FaultKind.ILLEGAL_MOVE)
    assert (reason, isinstance(reason, Message)) == ("cheated", False)


def test_a_parameter_is_cleaned_as_the_english_is():
    params = [*objection_of(text="a\0\x1b[31m\nb"), ReasonParam(name="self", integer=1)]
    fault = game_pb2.Fault(reason="cheated", code="illegal-move", params=params)
    assert decode_reason(fault, FaultKind.ILLEGAL_MOVE).params["objection"] == "a b"
