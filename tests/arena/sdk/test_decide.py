import json
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from arena.match.tally import tally
from arena.sdk import CassinoMove, CassinoView, Decision
from arena.wire.client.channel import bearer
from arena.wire.client.describe import BotUnavailableError, describe
from tests.support.bots import TWO_LINE_BOT, ScriptedBot, plan_for, referee
from tests.support.marks import unix_only
from tests.support.programs import arena, refusal, require


def play(serve, decide):
    return referee(plan_for(), serve(decide), serve(ScriptedBot()))


def test_a_decision_is_the_sdks_own_object_and_reads_as_a_position(serve):
    seen = []
    play(serve, lambda decision: seen.append(decision) or decision.moves[0])
    first, second = seen[:2]
    assert (type(first), type(first.view), type(first.moves[0])) == (
        Decision,
        CassinoView,
        CassinoMove,
    )
    assert str(first).splitlines()[:2] == [
        *("cassino, game 1, step 1", "Seat 0 to play, 40 cards in the stock")
    ]
    assert (second.game_number, second.seat, [seat for seat, _ in second.recent]) == (2, 1, [0])


def test_a_bot_may_answer_in_notation_and_reorder_its_list(serve):
    def reorders(decision):
        decision.moves.reverse()
        return decision.moves[0]

    def moves(decide):
        return [str(step.move) for step in play(serve, decide).log.games[0].steps]

    assert moves(reorders) == moves(lambda decision: f"Trail {decision.view.hand[-1]}".lower())


@pytest.mark.parametrize(
    ("decide", "told"),
    [
        (lambda decision: None, "decide returned None, which is not a move: return one of"),
        (lambda decision: 0, "decide returned 0, which is not a move"),
        (lambda decision: "pass", '"pass" is not a Cassino move'),
        (lambda decision: 1 / 0, "ZeroDivisionError: division by zero"),
        (lambda decision: sys.exit(3), "SystemExit: 3"),
        (lambda decision: int("\ud800" + "x" * 9999), "ValueError: invalid literal"),
    ],
)
def test_an_author_is_told_what_went_wrong(serve, decide, told):
    match = play(serve, decide)
    assert tally(match.log.header)[0].forfeits == 2
    assert told in match.notes[0][0].text
    assert "service.py" not in match.notes[0][0].text


def test_a_bot_with_a_secret_refuses_strangers(serve):
    route = serve("random", secret="sesame").route
    assert describe(replace(route, metadata=(bearer("sesame"),))).name == "random"
    for metadata in [(), (bearer("barley"),)]:
        with pytest.raises(BotUnavailableError, match="refused our secret"):
            describe(replace(route, metadata=metadata))
    log = referee(plan_for(), serve("random", secret="sesame"), serve("random")).log
    assert "UNAUTHENTICATED" in log.header.results[0].faults[0].reason


def test_grpcurl_can_list_and_call_a_bot(serve_file):
    grpcurl = require("grpcurl")
    _, endpoint = serve_file(TWO_LINE_BOT, "--claim", "c0de")

    def run(*arguments, data="{}"):
        command = [grpcurl, "-plaintext", "-d", data, endpoint, *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    assert "arena.v1.BotService" in run("list")
    assert "SERVING" in run("grpc.health.v1.Health/Check")
    assert json.loads(run("arena.v1.BotService/Describe"))["claim_code"] == "c0de"
    trail = {"cassino": {"verb": "CASSINO_VERB_TRAIL", "card": "CARD_8S"}}
    decision = {"game": "cassino", "game_number": 1, "step": 1, "moves": [trail]}
    reply = run("arena.v1.BotService/Decide", data=json.dumps({"decisions": [decision]}))
    assert json.loads(reply) == {"answers": [{"game_number": 1, "step": 1, "index": 0}]}


@unix_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_serve_refuses_a_busy_port_and_stops_when_asked(serve_file, stop):
    process, endpoint = serve_file(TWO_LINE_BOT)
    port = endpoint.split(":")[1]
    second = arena("bot", "serve", "random", "--host", "127.0.0.1", "--port", port)
    assert f"port {port} is busy" in refusal(second)
    process.send_signal(stop)
    assert process.wait(30) == 0
