"""Whatever a bot sends back, over real sockets: to the referee, and through the gateway."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import grpc
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.match.clock import TimeControl
from arena.match.record import Entrant
from arena.match.replay import question_at
from arena.match.verify import verify
from arena.sdk.server import SERVICE_NAME
from arena.v1 import bot_pb2
from arena.v1.gateway_pb2 import DialRequest, DialResponse, Failure
from arena.wire.client.describe import BotUnavailableError, GatewayDownError, describe
from arena.wire.client.remote import RemoteBot
from arena.wire.codec.decisions import encode_question
from arena.wire.logfile.log import decode_log, encode_log
from tests.support import gateways
from tests.support.bots import ScriptedBot, Served, plan_for, referee
from tests.support.fuzzing import (
    AWKWARD_TEXT,
    examples,
    is_one_clean_line,
    is_storable,
    spoil,
    spoilt_bytes,
)
from tests.support.logs import field
from tests.webui.replay.logs import played
from webui.leagues.bots.dial_out import gateway_route
from webui.leagues.bots.entering import submit_bot

SEED = "fuzz"
NO_BANK = TimeControl(move_time=0.05, bank=0)
"""A reply that breaks the stream is waited for until the time is up."""
DESCRIPTION = bot_pb2.DescribeResponse(name="Heron", label="1", games=["cassino"], max_batch=4)
FAILURES = st.builds(Failure, code=st.integers(0, 18), details=st.sampled_from(AWKWARD_TEXT))


def altered(message, draw):
    """Its bytes with some fields or some bytes changed, or a `Failure` in its place."""
    manner = draw(st.sampled_from(["fields", "fields", "fields", "bytes", "bytes", "failure"]))
    if manner == "failure":
        return draw(FAILURES)
    if manner == "bytes":
        return draw(spoilt_bytes([message.SerializeToString()]))
    for _ in range(draw(st.integers(1, 3))):
        spoil(message, draw)
    return message.SerializeToString()


def last_moves(decisions):
    """Written out, and the last of the list, so that the table fills."""
    return bot_pb2.DecideResponse(
        answers=[
            bot_pb2.Answer(game_number=d.game_number, step=d.step, move=d.moves[-1], note="hm")
            for d in decisions
        ]
    )


class Script:
    """Plays until `step` of game 1, sends `reply` once, and then gives up."""

    step, reply, description = 10**6, None, b""

    def decide(self, request):
        if self.step is None:
            return b""
        if (1, self.step) in {(d.game_number, d.step) for d in request.decisions}:
            self.step = None
            return self.reply
        return last_moves(request.decisions).SerializeToString()


@pytest.fixture
def direct():
    script = Script()

    def sent(reply, context):
        if isinstance(reply, Failure):
            statuses = list(grpc.StatusCode)[1:]
            context.abort(statuses[reply.code % len(statuses)], reply.details)
        return reply

    handlers = {
        "Describe": lambda request, context: sent(script.description, context),
        "Decide": lambda request, context: sent(
            script.decide(bot_pb2.DecideRequest.FromString(request)), context
        ),
        "Finish": lambda request, context: b"\xff",
    }
    handlers = {name: grpc.unary_unary_rpc_method_handler(h) for name, h in handlers.items()}
    service = grpc.method_handlers_generic_handler(SERVICE_NAME, handlers)
    server = grpc.server(ThreadPoolExecutor(2), [service])
    served = Served(server, server.add_insecure_port("127.0.0.1:0"))
    server.start()
    yield lambda: (script, served.route)
    served.stop()


class RawDialler(gateways.Dialler):
    def __init__(self, gateway, token):
        self.script = Script()
        super().__init__(gateway, token)

    def _receive(self, call):
        kind = call.WhichOneof("kind")
        if kind not in ("describe", "decide"):
            return super()._receive(call)
        reply = self.script.decide(call.decide) if kind == "decide" else self.script.description
        if isinstance(reply, Failure):
            return self.send(DialRequest(call_id=call.call_id, failure=reply))
        number = DialRequest.DESCRIPTOR.fields_by_name[kind].number
        return self.send(
            DialRequest(call_id=call.call_id).SerializeToString() + field(number, reply)
        )


@pytest.fixture
def dialling(transactional_db, room, gateway, monkeypatch):
    def raw_stub(channel):
        return SimpleNamespace(
            Dial=channel.stream_stream(
                "/arena.v1.GatewayService/Dial",
                lambda reply: reply if isinstance(reply, bytes) else reply.SerializeToString(),
                DialResponse.FromString,
            )
        )

    monkeypatch.setattr(gateways.gateway_pb2_grpc, "GatewayServiceStub", raw_stub)
    bot = submit_bot(room.user("ann"), "Heron", None, [room.league()])
    diallers = [RawDialler(gateway, bot.token)]

    def connected():
        diallers[-1].script = Script()
        bot.refresh_from_db()
        try:
            describe(gateway_route(bot))
        except BotUnavailableError:
            diallers.append(RawDialler(gateway, bot.token))
        bot.refresh_from_db()
        return diallers[-1].script, gateway_route(bot)

    yield connected
    for dialler in diallers:
        dialler.hang_up()


TRANSPORTS = pytest.mark.parametrize(
    "transport",
    [
        "direct",
        pytest.param("dialling", marks=[pytest.mark.slow, pytest.mark.django_db(transaction=True)]),
    ],
)


@TRANSPORTS
@pytest.mark.parametrize("game", ["crapaud", "cassino-classic"])
def test_any_reply_leaves_a_match_that_ends_and_verifies(request, serve, game, transport):
    connected = request.getfixturevalue(transport)
    plan = plan_for(game, seed=SEED, time_control=NO_BANK)
    opponent = serve(ScriptedBot(lambda call, context: last_moves(call.decisions).answers))
    rehearsal = played(
        game, seed=SEED, strategy=lambda view, moves, chance: moves[-1], forfeits={9: 0}
    )
    own_steps = [n for n, step in enumerate(rehearsal.games[0].steps[:8], 1) if step.seat == 0]

    @examples(20 if transport == "direct" else 8)
    @given(st.sampled_from(own_steps), st.data())
    def check(step, data):
        decision = encode_question(plan, question_at(rehearsal, 1, step))
        chosen = data.draw(st.integers(0, len(decision.moves) - 1))
        del decision.moves[chosen + 1 :]
        reply = altered(last_moves([decision]), data.draw)
        script, route = connected()
        script.step, script.reply = step, reply
        match = referee(plan, RemoteBot(route, Entrant("Heron")), opponent)

        log = decode_log(encode_log(match.log))
        assert log == match.log
        verify(log)
        assert script.step is None
        for result in log.header.results:
            assert all(is_one_clean_line(fault.reason) for fault in result.faults)
        assert all(is_storable(note.text) for note in match.notes[0])

    check()


@TRANSPORTS
def test_any_description_is_cleaned_or_is_blamed_on_the_bot(request, transport):
    connected = request.getfixturevalue(transport)

    @examples(40 if transport == "direct" else 10)
    @given(st.data())
    def check(data):
        description = altered(
            bot_pb2.DescribeResponse.FromString(DESCRIPTION.SerializeToString()), data.draw
        )
        script, route = connected()
        script.description = description
        try:
            said = describe(route)
        except BotUnavailableError as refusal:
            assert not isinstance(refusal, GatewayDownError)  # noqa: PT017
            assert is_one_clean_line(str(refusal))  # noqa: PT017
            return
        for text in (said.name, said.label, said.claim_code):
            assert not text or is_one_clean_line(text)
            assert len(text.encode()) <= 60
        assert 1 <= said.max_matches <= 64

    check()


def test_replies_that_cannot_be_parsed_write_nothing_in_our_log(direct, serve, caplog):
    script, route = direct()
    script.step, script.reply = 1, b"\xff"
    match = referee(plan_for(), RemoteBot(route, Entrant("Heron")), serve(ScriptedBot()))
    assert "not a DecideResponse" in match.log.header.results[0].faults[0].reason
    assert caplog.text == ""
