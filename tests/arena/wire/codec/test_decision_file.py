import pytest

from arena.errors import InputError
from arena.match.replay import plan_of, question_at, questions
from arena.v1 import bot_pb2
from arena.wire.codec.decision_file import decode_decision_file, encode_decision_file
from arena.wire.logfile.log import decode_log, encode_log
from tests.support.bots import ScriptedBot, plan_for, referee
from tests.webui.replay.logs import played


def varied_moves(request, context):
    """In game 2 it gives up after a while, so that a forfeit and a stand-in are covered."""
    return [
        bot_pb2.Answer(game_number=d.game_number, step=d.step, index=d.step % len(d.moves))
        for d in request.decisions
        if not (d.game_number == 2 and d.seat == 0 and d.step > 9)
    ]


@pytest.mark.parametrize(
    ("game", "seats", "teams"),
    [("crapaud", 3, False), ("cassino-swazi", 4, True), ("kasino-norwegian", 2, False)],
)
def test_every_decision_is_rebuilt_from_the_log_byte_for_byte(serve, game, seats, teams):
    bot, plan = ScriptedBot(varied_moves), plan_for(game, seats, teams=teams)
    log = decode_log(encode_log(referee(plan, *[serve(bot)] * plan.seating.sides).log))
    assert log.header.results[1].faults
    files = [
        bot_pb2.DecideRequest.FromString(encode_decision_file(plan_of(log.header), question))
        for number in plan.game_numbers
        for question in questions(log, number)
    ]

    def contents(requests):
        return sorted(
            (r.match_id, r.seed_hash, d.SerializeToString()) for r in requests for d in r.decisions
        )

    assert contents(files) == contents(bot.requests)
    with pytest.raises(InputError, match="no bot was asked at step 9999"):
        question_at(log, 1, 9999)


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"hello",
        bot_pb2.DecideRequest(decisions=[bot_pb2.Decision(game="chess")]).SerializeToString(),
        bot_pb2.DecideRequest(decisions=[bot_pb2.Decision(game="cassino")]).SerializeToString(),
    ],
)
def test_what_is_no_decision_is_refused(data):
    with pytest.raises(InputError, match="not a decision"):
        decode_decision_file(data)


SPOILT = {
    "a recent move": lambda decision: setattr(decision.recent[0].move.cassino, "card", 99),
    "the table's size": lambda decision: setattr(decision, "seats", 9),
    "a huge view": lambda decision: decision.view.cassino.loose.extend([4] * 100_000),
    "endless moves": lambda decision: decision.moves.extend([decision.moves[0]] * 2000),
}


@pytest.mark.parametrize("spoil", SPOILT.values(), ids=SPOILT)
def test_a_decision_that_no_referee_sends_is_refused(spoil):
    log = played("cassino")
    request = decode_decision_file(
        encode_decision_file(plan_of(log.header), question_at(log, 1, 2))
    )
    spoil(request.decisions[0])
    with pytest.raises(InputError, match="not a decision"):
        decode_decision_file(request.SerializeToString())
