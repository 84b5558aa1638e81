import logging

from arena.sdk.results import REMEMBERED, Results
from arena.v1.bot_pb2 import DecideRequest, Decision, FinishRequest
from tests.support.bots import ScriptedBot, plan_for, referee


def test_a_bot_tells_each_result_with_its_game(serve, caplog):
    caplog.set_level(logging.INFO, "arena.sdk.results")
    bot, mute = serve("random"), serve(ScriptedBot(lambda request, context: []))
    referee(plan_for("crapaud"), bot, mute)
    referee(plan_for("cassino"), bot, mute)
    assert caplog.messages == [
        "Against bot 1 at crapaud: first in 2 of 2",
        "Against bot 1 at cassino: first in 2 of 2",
    ]


def test_matches_that_never_finish_are_forgotten(caplog):
    caplog.set_level(logging.INFO, "arena.sdk.results")
    results = Results()
    for number in range(REMEMBERED + 1):
        results.note(DecideRequest(match_id=str(number), decisions=[Decision(game="cassino")]))
    for match_id in "01":
        results.tell(FinishRequest(match_id=match_id, entrants=["Us", "Pike"], results=[{}]))
    assert caplog.messages == [
        "Against Pike: first in 0 of 1",
        "Against Pike at cassino: first in 0 of 1",
    ]
