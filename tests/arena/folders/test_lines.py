"""The `lines` protocol, and real programs that keep to it or do not."""

import json
import sys
from functools import partial

import grpc
import pytest

from arena.folders import lines_service
from arena.folders.lines import UnreadableAnswerError, decode_line, encode_line
from arena.folders.lines_service import LinesService
from arena.folders.running import start_lines
from arena.match import specimens
from arena.v1 import bot_pb2, bot_pb2_grpc
from arena.wire.codec.decisions import decode_answer, encode_question
from tests.support.bots import plan_for
from tests.support.folders import lines_program
from tests.support.games import EVERY_GAME
from tests.support.marks import unix_only
from tests.support.programs import eventually

PLAN = plan_for()
DECISION = encode_question(PLAN, specimens.many(PLAN, 1)[0])
ANSWER = "print(d['game_number'] % 4, flush=True)"


@pytest.mark.parametrize("game", EVERY_GAME)
def test_a_line_has_the_whole_view_and_each_of_its_moves_is_an_answer(game):
    plan = plan_for(game.id)
    for question in specimens.many(plan, 40)[::5]:
        decision = encode_question(plan, question)
        (line,) = encode_line(decision, "m", 0.25).splitlines()
        sent = json.loads(line)
        assert (sent["game"], sent["step"], sent["time_left"]) == (game.id, question.step, 0.25)
        assert sent["view"]["hand"] == list(map(str, question.view.hand))
        assert [*sent["view"]] == [*getattr(decision.view, game.family).DESCRIPTOR.fields_by_name]
        assert sent["recent"] == [{"seat": s, "move": str(move)} for s, move in question.recent]
        for text, move in zip(sent["moves"], question.legal.moves, strict=True):
            answer = decode_answer(game, decode_line(decision, text.encode()))
            assert question.view.judge(answer.move) == move


def test_what_is_unset_is_null_and_piles_are_lists():
    view = json.loads(encode_line(DECISION, "m", 1))["view"]
    assert (view["last_capturer"], view["piles"], view["lead"]) == (None, [[], []], 0)


@pytest.mark.parametrize("line", [b"1", b" 1 \r", b"\xef\xbb\xbf1"])
def test_an_index_is_read_as_any_system_prints_it(line):
    assert decode_line(DECISION, line).index == 1


@pytest.mark.parametrize("line", [b"-1", b"99", b"1.0", b"9" * 4000, b"\xff\x00", "²".encode()])
def test_anything_else_is_no_answer(line):
    with pytest.raises(UnreadableAnswerError, match="which is not a move: print one such as"):
        decode_line(DECISION, line)


@pytest.fixture
def program(serve):
    """Serves Python as a program. Returns a function that asks it about the games numbered."""
    started, channels = [], []

    def start(source):
        started.append(start_lines([sys.executable, "-I", "-S", "-c", source], None))
        return started[-1]

    def open_program(source):
        service = LinesService(partial(start, source), bot_pb2.DescribeResponse(name="heron"))
        channels.append(serve(service).route.open())
        return partial(ask, bot_pb2_grpc.BotServiceStub(channels[-1]))

    def ask(stub, *numbers, timeout=60, padding=0):
        request = bot_pb2.DecideRequest(match_id="m" * padding, time_allowed_ms=100)
        for number in numbers:
            request.decisions.append(DECISION)
            request.decisions[-1].game_number = number
        answers = stub.Decide(request, timeout).answers
        assert [answer.game_number for answer in answers] == list(numbers)
        return [answer.error or answer.index for answer in answers]

    open_program.started = started
    yield open_program
    for streams in started:
        streams.kill()
    for channel in channels:
        channel.close()


def in_game_2(mistake):
    return lines_program(f"if d['game_number'] == 2:\n    {mistake}\n    continue\n{ANSWER}")


def test_one_program_answers_call_after_call_and_may_print_blank_lines(program):
    ask = program(lines_program(f"print()\n{ANSWER}\nprint(' ', flush=True)"))
    assert (ask(1, 2, 3), ask(5), len(program.started)) == ([1, 2, 3], [1], 1)


@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        ("print('thinking', flush=True); print(2)", 'printed "thinking", which is not a move'),
        ("print('x' * 10_000, flush=True)", "printed a line of over 4 KiB"),
        ("sys.exit(3)", "ended with exit code 3 before it answered: look for the cause"),
        ("break", "ended before it answered: answer line after line"),
        pytest.param(
            "os.close(1); time.sleep(60)", "closed its output before it answered", marks=unix_only
        ),
    ],
)
def test_a_mistake_costs_one_game_and_the_next_answers_are_in_step(program, mistake, told):
    first, second, third = program(in_game_2(mistake))(1, 2, 3)
    assert (first, third) == (1, 3)
    assert second.startswith(f"heron {told}")
    assert program.started[0].exit_code() is not None


def test_after_two_answers_to_one_decision_none_of_that_call_is_trusted(program):
    first, second, third = program(in_game_2("os.write(1, b'2\\n0\\n')"))(1, 2, 3)
    assert first == second
    assert first.startswith('heron printed "0" besides its answers')
    assert third == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        ("print(2)", "heron answered only when its input was closed"),
        ("os.write(1, b'2')", "heron did not finish its line"),
        ("time.sleep(60)", "heron printed nothing for"),
    ],
)
def test_silence_is_explained_and_its_late_answer_is_never_taken(program, caplog, mistake, told):
    ask = program(in_game_2(mistake))
    assert ask(1) == [1]
    with pytest.raises(grpc.RpcError, match="DEADLINE_EXCEEDED"):
        ask(2, timeout=1.5)
    assert ask(3, 1) == [3, 1]
    (message,) = caplog.messages
    assert message.startswith(told)
    assert "flush" in message


def test_a_program_that_has_never_answered_is_not_started_for_every_decision(program, monkeypatch):
    monkeypatch.setattr(lines_service, "_REST", 3600)
    ask = program("raise SystemExit(3)")
    assert all("exit code 3" in error for error in ask(*range(1, 100)))
    assert len(program.started) == 10
    monkeypatch.setattr(lines_service, "_REST", 0)
    assert ask(1)[0].startswith("heron ended")


def test_a_program_that_never_reads_is_ended_however_long_its_line(program):
    with pytest.raises(grpc.RpcError, match="DEADLINE_EXCEEDED"):
        program("import time; time.sleep(60)")(1, timeout=0.5, padding=500_000)
    eventually(lambda: program.started[0].exit_code() is not None)
