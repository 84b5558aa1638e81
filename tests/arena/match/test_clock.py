import signal
import subprocess
import threading
import time
from json import loads

import grpc
import pytest

from arena.match.clock import Clock, Terms, TimeControl
from arena.match.record import FaultKind
from arena.match.tally import tally
from arena.match.verify import verify
from arena.wire.logfile.log import decode_log, encode_log
from tests.support.bots import ScriptedBot, Served, first_moves, hang, plan_for, referee
from tests.support.programs import ARENA

SHORT = TimeControl(move_time=0.01, network_time=0.3, bank=0.3)


def faults(log):
    return [fault for result in log.header.results for fault in result.faults]


def test_a_call_is_allowed_the_move_time_for_each_decision():
    assert Clock(TimeControl()).terms(16) == Terms(allowed=3.2, charged=0, bank=10)


def test_only_what_exceeds_the_allowance_and_the_networks_draws_on_the_bank():
    clock = Clock(TimeControl())
    clock.charge(1, 0.5)
    assert clock.bank == 10
    clock.charge(1, 2.5)
    assert (clock.bank, clock.charged, clock.limit(1)) == pytest.approx((8, 3, 8.5))


def test_unused_move_time_joins_the_bank_and_the_networks_does_not():
    clock = Clock(TimeControl())
    clock.charge(16, 0.2)
    assert clock.terms(16) == pytest.approx(Terms(allowed=3.2, charged=0.2, bank=13))


@pytest.mark.parametrize(("carry_over", "lasts"), [(True, True), (False, False)])
def test_a_bot_that_averages_88_ms_may_spend_them_all_at_one_step(carry_over, lasts):
    clock = Clock(TimeControl(carry_over=carry_over))
    for _ in range(23):
        clock.charge(16, 0)
    assert (clock.limit(16) > 16 * 24 * 0.088) is lasts


@pytest.mark.parametrize("waves_saved", [0, 1, 50, 186, 187, 188, 500, 999])
@pytest.mark.parametrize("then_spent", [0.1, 1])
def test_saving_gives_a_bot_no_more_time_than_using_every_allowance(waves_saved, then_spent):
    control, waves = TimeControl(network_time=0), 1000
    clock = Clock(control)
    for wave in range(waves - 1):
        spent = clock.allowed(16) + then_spent * clock.bank
        clock.charge(16, 0 if wave < waves_saved else spent)
    clock.charge(16, clock.limit(16))
    # The match time lasts for 187.5 waves, and the one that passes it is allowed in full.
    assert clock.charged <= control.match_time + 3.2 + (waves - 189) * 0.32 + control.bank + 1e-6


@pytest.mark.parametrize(("carry_over", "forfeits"), [(True, 0), (False, 2)])
def test_saved_time_pays_for_a_long_thought_at_the_same_step_of_every_game(
    serve, carry_over, forfeits
):
    def thinks_at_the_end(request, context):
        if request.decisions[0].step == 47:
            time.sleep(1) if carry_over else hang(request, context)
        return first_moves(request)

    bot, control = ScriptedBot(thinks_at_the_end), TimeControl(bank=0, carry_over=carry_over)
    log = referee(plan_for(time_control=control), serve(bot), serve("random")).log
    assert len(faults(log)) == forfeits
    assert {request.time_allowed_ms for request in bot.requests} == {200}
    assert decode_log(encode_log(log)).header.time_control == control
    verify(log)


def test_a_forfeit_names_the_bank_that_the_bot_had_saved(serve):
    def hangs_late(request, context):
        return (hang if request.decisions[0].step == 4 else first_moves)(request, context)

    bot = ScriptedBot(hangs_late)
    log = referee(plan_for(time_control=TimeControl(0.1, bank=0)), serve(bot), serve("random")).log
    told = bot.requests[-1].bank_ms / 1000
    assert faults(log)[0].reason.params["bank"] == pytest.approx(told, abs=0.002)


def test_once_the_match_time_is_used_the_move_time_drops_to_a_tenth():
    clock = Clock(TimeControl(match_time=1))
    clock.charge(10, 0.99)
    assert clock.allowed(10) == 2
    clock.charge(10, 0.01)
    assert clock.allowed(10) == 0.2


def test_a_bot_that_hangs_forfeits_every_unfinished_game_once_on_the_clock(serve):
    plan = plan_for(games=4, time_control=SHORT)
    log = referee(plan, serve(ScriptedBot(hang)), serve("random")).log
    assert [fault.kind for fault in faults(log)] == [FaultKind.TIMEOUT] * 4
    assert tally(log.header)[0].faults == {
        "ran out of time: it was allowed 0.02 s for 2 decisions, "
        "and had not answered when its 0.3 s time bank ran out": 4
    }
    verify(log)


def test_games_that_were_over_when_the_bank_ran_out_keep_their_result(serve):
    def hangs_on_the_very_last_card(request, context):
        return (hang if request.decisions[0].step == 48 else first_moves)(request, context)

    bot = serve(ScriptedBot(hangs_on_the_very_last_card))
    log = referee(plan_for(time_control=SHORT), bot, serve("random")).log
    assert [len(result.faults) for result in log.header.results] == [0, 1]
    verify(log)


def test_two_bots_that_hang_each_forfeit_the_games_that_waited_for_them(serve):
    log = referee(plan_for(games=4, time_control=SHORT), *[serve(ScriptedBot(hang))] * 2).log
    assert [own.forfeits for own in tally(log.header)] == [2, 2]
    verify(log)


def test_a_bot_that_uses_all_the_time_stated_never_touches_its_bank(serve):
    def ponders(decision):
        time.sleep(decision.time_left)
        return decision.moves[0]

    control = TimeControl(move_time=0.01, bank=0)
    log = referee(plan_for(games=4, time_control=control), serve(ponders), serve("random")).log
    assert faults(log) == []
    assert log.header.entrants[0].seconds > 96 * 0.009


def test_a_small_largest_batch_buys_no_time(serve):
    def thinks_in_the_networks_time(request, context):
        time.sleep(0.2)
        return first_moves(request)

    bot = serve(ScriptedBot(thinks_in_the_networks_time)).as_bot(max_batch=1)
    log = referee(plan_for(games=8, time_control=SHORT), bot, serve("random")).log
    assert [fault.kind for fault in faults(log)] == [FaultKind.TIMEOUT] * 8


def test_the_calls_of_a_split_share_divide_its_time(serve):
    bot = ScriptedBot()
    referee(plan_for(games=6), serve(bot).as_bot(max_batch=2), serve("random"))
    first, second = bot.requests[:2]
    assert (first.time_allowed_ms, second.time_allowed_ms) == (400, 600 - second.time_charged_ms)


def test_a_bot_is_told_what_it_has_been_charged(serve):
    def slow_start(request, context):
        time.sleep(0.8 if request.decisions[0].step == 1 else 0)
        return first_moves(request)

    bot = ScriptedBot(slow_start)
    referee(plan_for(), serve(bot), serve("random"))
    first, second = bot.requests[:2]
    assert (first.time_allowed_ms, first.time_charged_ms, first.bank_ms) == (200, 0, 10_000)
    assert second.time_charged_ms > 500
    assert second.bank_ms == pytest.approx(10_500 - second.time_charged_ms, abs=1)


def test_a_retry_is_the_same_call_on_the_same_clock(serve):
    def unavailable_twice(request, context):
        if len(bot.requests) < 3:
            context.abort(grpc.StatusCode.UNAVAILABLE, "")
        return first_moves(request)

    bot = ScriptedBot(unavailable_twice)
    assert faults(referee(plan_for(), serve(bot), serve("random")).log) == []
    first, second, third = bot.requests[:3]
    assert first.decisions == third.decisions
    assert first.time_allowed_ms > second.time_allowed_ms
    assert third.time_charged_ms > second.time_charged_ms > 0


def test_a_bot_that_is_restarted_in_mid_match_plays_on(serve, serve_file):
    source = (
        "import os\n"
        "def decide(decision):\n"
        "    return os._exit(1) if decision.step == 9 else decision.moves[0]\n"
    )
    process, endpoint = serve_file(source)
    port = int(endpoint.split(":")[1])
    restarted = ScriptedBot()
    restarter = threading.Thread(target=lambda: (process.wait(), serve(restarted, port)))
    restarter.start()
    log = referee(plan_for(), Served(None, port), serve("random")).log
    restarter.join()
    assert faults(log) == []
    assert restarted.requests[0].decisions[0].step == 9


def test_a_bot_that_hangs_up_for_good_loses(serve):
    gone = serve("random")
    opponent = serve("random")
    gone.stop()
    log = referee(plan_for(time_control=SHORT), gone, opponent).log
    assert [fault.kind for fault in faults(log)] == [FaultKind.CONNECTION_LOST] * 2
    assert tally(log.header)[1].wins == 2


def test_a_bot_that_never_answers_finish_holds_nothing_up(serve):
    class Deaf(ScriptedBot):
        Finish = staticmethod(hang)

    assert faults(referee(plan_for(), serve(Deaf()), serve("random")).log) == []


@pytest.mark.slow
def test_a_frozen_referee_charges_nobody(serve):
    """The referee is stopped, with a call under way, for longer than the bank."""
    thaw = threading.Timer(11.5, lambda: referee_process.send_signal(signal.SIGCONT))

    def freezes_the_referee(request, context):
        if len(bot.requests) == 3:
            referee_process.send_signal(signal.SIGSTOP)
            thaw.start()
        return first_moves(request)

    bot = ScriptedBot(freezes_the_referee)
    players = [serve(bot).endpoint, serve("random").endpoint]
    command = [*ARENA, "play", "cassino", *players, "--games", "2", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as referee_process:
        report = loads(referee_process.stdout.read())
    assert report["seconds"] > 11
    assert [player["forfeits"] for player in report["players"]] == [0, 0]
    assert bot.requests[-1].bank_ms > 9000
