"""Ctrl-C on `arena bot serve`."""

import signal
from types import SimpleNamespace

import grpc
import pytest

from arena.bots import HOUSE_BOTS
from arena.match import specimens
from arena.sdk import draining
from arena.sdk.service import BotService
from arena.v1 import bot_pb2, bot_pb2_grpc
from arena.wire.client.describe import BotUnavailableError, describe
from arena.wire.client.trial import run_trial
from arena.wire.codec.decisions import encode_question
from tests.support.bots import TWO_LINE_BOT, ScriptedBot, Served, first_moves, plan_for, referee
from tests.support.marks import unix_only
from tests.support.programs import eventually


def at(endpoint):
    return Served(None, int(endpoint.rpartition(":")[2]))


def refuses_matches(served):
    try:
        describe(served.route)
    except BotUnavailableError as error:
        return "is stopping" in str(error)


def start_a_match(served):
    with served.route.open() as channel:
        bot_pb2_grpc.BotServiceStub(channel).Decide(bot_pb2.DecideRequest(match_id="m"))


@unix_only
def test_a_bot_finishes_its_match_and_then_stops(serve, serve_file, capfd):
    process, endpoint = serve_file(TWO_LINE_BOT)

    def press_ctrl_c(request, context):
        if len(rival.requests) == 2:
            process.send_signal(signal.SIGINT)
            eventually(lambda: "finishing 1 match" in capfd.readouterr().err)
        return first_moves(request)

    rival = ScriptedBot(press_ctrl_c)
    played = referee(plan_for(), at(endpoint), serve(rival))
    assert [result.faults for result in played.log.header.results] == [(), ()]
    assert process.wait(60) == 0


@unix_only
def test_a_second_ctrl_c_quits(serve_file):
    process, endpoint = serve_file(TWO_LINE_BOT)
    start_a_match(at(endpoint))
    process.send_signal(signal.SIGINT)
    eventually(lambda: refuses_matches(at(endpoint)))
    process.send_signal(signal.SIGINT)
    assert process.wait(draining.SHORTEST_SILENCE / 2) == 0


def test_it_waits_for_a_match_that_may_start_or_go_on_but_not_for_ever(serve, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(draining, "time", SimpleNamespace(monotonic=lambda: now[0]))
    bot = draining.Draining(BotService(HOUSE_BOTS["random"]))
    served = serve(bot)
    for begin, patience in (
        (lambda: describe(served.route), draining.ROLL_CALL),
        (lambda: start_a_match(served), draining.SHORTEST_SILENCE),
    ):
        begin()
        now[0] += patience - 1
        assert not bot.is_idle
        now[0] += 2
        assert bot.is_idle


def test_it_waits_while_an_opponent_spends_the_time_that_it_has_saved(serve, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(draining, "time", SimpleNamespace(monotonic=lambda: now[0]))
    bot = draining.Draining(BotService(HOUSE_BOTS["random"]))
    plan = plan_for()
    decision = encode_question(plan, specimens.many(plan, 1)[0])
    request = bot_pb2.DecideRequest(time_charged_ms=140_000, bank_ms=10_000, decisions=[decision])
    with serve(bot).route.open() as channel:
        bot_pb2_grpc.BotServiceStub(channel).Decide(request)
    now[0] += 150
    assert not bot.is_idle


def test_it_does_not_wait_for_a_trial_or_for_a_stranger(serve):
    open_to_all = draining.Draining(BotService(HOUSE_BOTS["random"]))
    run_trial(serve(open_to_all).as_bot(), plan_for())
    guarded = draining.Draining(BotService(HOUSE_BOTS["random"], secret="ours"))
    with pytest.raises(grpc.RpcError):
        start_a_match(serve(guarded))
    assert (open_to_all.is_idle, guarded.is_idle) == (True, True)
