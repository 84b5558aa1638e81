"""Late replies, silence, hanging up, and a worker that is not given the processor."""

import os
import signal
import socket
import subprocess
import threading

import grpc
import pytest

from arena.errors import InputError
from arena.match.clock import TimeControl
from arena.match.record import Chooser, Entrant, FaultKind
from arena.match.verify import verify
from arena.v1 import bot_pb2
from arena.v1.gateway_pb2 import DialRequest
from arena.wire.client import describe as describing
from arena.wire.client import remote
from arena.wire.codec.decisions import milliseconds
from arena.wire.logfile.log import decode_log
from tests.support.arenas import league_file
from tests.support.bots import ScriptedBot, first_moves, hang, plan_for, referee
from tests.support.gateways import play_first_moves
from tests.support.programs import ARENA, eventually
from webui.leagues.bots.dial_out import gateway_route
from webui.leagues.bots.entering import submit_bot
from webui.leagues.models import Match

in_a_gateway = pytest.mark.django_db(transaction=True)
NO_BANK = TimeControl(bank=0)


def play(room, league):
    match = Match.objects.queue(league, list(league.entries.values_list("bot", flat=True)))
    assert room.work() == [True]
    match.refresh_from_db()
    return match


def faults(log):
    return [[fault.kind for fault in result.faults] for result in log.header.results]


def illegal_moves(request):
    return [
        bot_pb2.Answer(game_number=d.game_number, step=d.step, index=999) for d in request.decisions
    ]


def test_a_late_and_illegal_reply_is_one_timeout_and_is_never_played(serve):
    """The others play on, so the reply comes while the referee is still at work."""
    replied = threading.Event()

    def late(request, context):
        hang(request, context)
        replied.set()
        return illegal_moves(request)

    other, bot = serve(ScriptedBot()), ScriptedBot(late)
    log = referee(plan_for(seats=3, time_control=NO_BANK), serve(bot), other, other).log
    assert replied.wait(60)
    assert (faults(log), len(bot.requests)) == ([[FaultKind.TIMEOUT]] * 3, 1)
    for result, game in zip(log.header.results, log.games, strict=True):
        own = {step.chooser for step in game.steps if result.entrants[step.seat] == 0}
        assert own == {Chooser.STAND_IN}
    verify(log)


def test_an_answer_to_the_last_turn_is_not_applied_to_the_next(serve):
    def one_turn_behind(request, context):
        answers = first_moves(request)
        for answer in answers:
            answer.step -= 2 * (answer.step > 2)
        return answers

    log = referee(plan_for(), serve(ScriptedBot(one_turn_behind)), serve(ScriptedBot())).log
    assert faults(log) == [[FaultKind.NO_ANSWER]] * 2
    assert [len(game.steps) for game in log.games] == [2, 3]


@in_a_gateway
@pytest.mark.slow
def test_the_gateway_drops_a_late_reply_and_hands_on_the_right_one(room, dial):
    league = room.league({"Greedy": "greedy"})
    bot = submit_bot(room.user("ann"), "Heron", None, [league])
    dialler = dial(bot.token)
    bot.refresh_from_db()
    dialler.on_decide = lambda call: None
    heron = remote.RemoteBot(gateway_route(bot), Entrant("Heron"))
    first = referee(plan_for(time_control=NO_BANK), heron, room.serve("random"))
    assert faults(first.log) == [[FaultKind.TIMEOUT]] * 2
    abandoned = eventually(lambda: [c.call_id for c in dialler.calls if c.HasField("cancel")])

    def late_reply_first(call):
        late = bot_pb2.DecideResponse(answers=illegal_moves(call.decide))
        dialler.send(DialRequest(call_id=abandoned[0], decide=late))
        return play_first_moves(call)

    dialler.on_decide = late_reply_first
    assert faults(decode_log(bytes(play(room, league).log.data))) == [[], []]


def test_the_time_charged_is_the_same_in_the_last_message_and_in_the_log(serve):
    bot = ScriptedBot()
    log = referee(plan_for(), serve(bot), serve(ScriptedBot())).log
    told = [message.time_charged_ms for message in (*bot.requests, *bot.finished)]
    assert told == sorted(told)
    assert 0 < told[-1] == milliseconds(log.header.entrants[0].seconds)


def test_a_bot_that_hangs_up_late_in_a_match_gets_no_new_deal_and_is_rated_for_losing(room):
    league = room.league({"Greedy": "greedy"}, bank="0s", move_time="20ms")
    bot = room.enter(room.user("ann"), "Heron", league)

    def hangs_up(request, context):
        if request.decisions[0].step > 30:
            bot.served.server.stop(None)
            context.abort(grpc.StatusCode.UNAVAILABLE, "")
        return first_moves(request)

    bot.script.answer = hangs_up
    match = play(room, league)
    assert (match.state, match.attempts, match.void) == ("done", 1, False)
    assert faults(decode_log(bytes(match.log.data))) == [[FaultKind.CONNECTION_LOST]] * 2
    room.tick(league)
    rows = [(row.bot.name, row.games, row.score) for row in league.standings.all()]
    assert rows == [("Greedy", 2, 1), ("Heron", 2, 0)]


AFTER_SILENCE = {"Describe": ("cancelled", 0), "Decide": ("done", 2), "Finish": ("done", 0)}
"""For each RPC, the match's state and the bot's forfeits."""
every_rpc = pytest.mark.parametrize(
    "rpc", list(bot_pb2.DESCRIPTOR.services_by_name["BotService"].methods_by_name)
)


@every_rpc
def test_a_worker_is_not_kept_by_an_endpoint_that_never_answers(room, serve, monkeypatch, rpc):
    silent = ScriptedBot()
    setattr(silent, rpc, hang)
    monkeypatch.setattr(describing, "TIMEOUT", 0.5 if rpc == "Describe" else 5)
    monkeypatch.setattr(remote, "FINISH_TIMEOUT", 0.2)
    league = room.league({"Heron": serve(silent), "Other": serve(ScriptedBot())}, bank="0s")
    match = play(room, league)
    assert (match.state, match.participations.get(bot__name="Heron").forfeits) == AFTER_SILENCE[rpc]


@in_a_gateway
@pytest.mark.slow
@every_rpc
def test_a_worker_is_not_kept_by_a_bot_that_dials_out_and_never_answers(room, dial, rpc):
    league = room.league({"Greedy": "greedy"}, bank="0s")
    bot = submit_bot(room.user("ann"), "Heron", None, [league])
    dialler = dial(bot.token)
    receive = dialler._receive
    dialler._receive = lambda call: call.HasField(rpc.lower()) or receive(call)
    assert (play(room, league).state, bot.participations.get().forfeits) == AFTER_SILENCE[rpc]


def test_a_port_that_accepts_a_connection_and_says_nothing_is_refused(room, monkeypatch):
    monkeypatch.setattr(describing, "TIMEOUT", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        endpoint = f"127.0.0.1:{mute.getsockname()[1]}"
        with pytest.raises(InputError, match="did not answer Describe"):
            submit_bot(room.user("ann"), "Heron", endpoint, [room.league()])


@pytest.mark.slow
def test_a_worker_that_is_stopped_for_longer_than_the_bank_charges_nobody(serve, tmp_path):
    def stops_the_arena(request, context):
        if len(bot.requests) == 3:
            os.killpg(running.pid, signal.SIGSTOP)
            threading.Timer(2, os.killpg, [running.pid, signal.SIGCONT]).start()
        return first_moves(request)

    bot, file = ScriptedBot(stops_the_arena), tmp_path / "cup.toml"
    bots = {"Heron": serve(bot).endpoint, "Other": serve(ScriptedBot()).endpoint}
    file.write_text(league_file(bots, format="round-robin", games_per_match=2, bank="500ms"))
    command = [*ARENA, "league", "run", file, "--data", tmp_path / "data"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, start_new_session=True) as running:
        assert running.wait(120) == 0
    (finish,) = bot.finished
    assert {request.match_id for request in bot.requests} == {finish.match_id}
    assert [list(result.faults) for result in finish.results] == [[], []]
    assert bot.requests[3].time_charged_ms - bot.requests[2].time_charged_ms < 1000
