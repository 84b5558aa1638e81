import json
import threading
from functools import partial

import pytest

from arena.cli import check
from arena.games.cassino import VARIANTS
from arena.match import specimens
from arena.match.clock import TimeControl
from arena.match.record import FaultKind
from arena.wire.client.checkup import examine, find_culprit
from arena.wire.codec.decision_file import decode_decision_file
from arena.wire.logfile.log import encode_log
from tests.releases.shelf import command, command_json
from tests.support.bots import ScriptedBot, first_moves, hang, plan_for, referee
from tests.support.programs import arena, arena_json, refusal

CHOKES = """\
GAMES = ["cassino"]
{}def decide(decision):
    decision.note = "thinking"
    assert len(decision.view.loose) < 20, "too many cards"
    return decision.moves[0]
"""


@pytest.fixture
def log(serve, tmp_path):
    bot = serve(lambda decision: decision.moves[-1])
    (tmp_path / "match.arenalog").write_bytes(encode_log(referee(plan_for(), bot, bot).log))
    return tmp_path / "match.arenalog"


def test_check_finds_a_fault_on_a_full_table_and_ask_repeats_it(tmp_path):
    (bot := tmp_path / "heron.py").write_text(CHOKES.format(""))
    checked = arena("bot", "check", bot, "--save", tmp_path, "--move-time", 60_000)
    assert checked.returncode == 1
    for told in ["very full tables", "AssertionError: too many cards", "Fix the error"]:
        assert told in checked.stdout
    asked = arena("bot", "ask", bot, tmp_path / "fault-1.decision")
    assert (asked.returncode, asked.stderr.splitlines()[-1]) == (
        1,
        "AssertionError: too many cards",
    )
    assert "Note: thinking" in asked.stdout


@pytest.mark.slow
def test_greedy_passes_in_every_game(serve):
    report = arena_json("bot", "check", serve("greedy").endpoint, "--move-time", 60_000)
    assert (len(report["trials"]), report["faults"]) == (3, [])


@pytest.mark.slow
def test_the_same_fault_is_reported_once(serve):
    silent = serve(ScriptedBot(lambda *_: [])).endpoint
    (fault,) = json.loads(arena("bot", "check", silent, "--game", "crapaud", "--json").stdout)[
        "faults"
    ]
    assert (fault["games"], fault["count"] > 256) == (["crapaud"], True)


def test_a_bot_that_hangs_ends_the_check(serve):
    plan = plan_for(time_control=TimeControl(0.01, 0.01, 0.1))
    checkup = examine(serve(ScriptedBot(hang)).as_bot(), plan, specimens.many(plan, 2))
    assert (checkup.gave_up, checkup.findings[0].blame.kind) == (True, FaultKind.TIMEOUT)


@pytest.fixture
def short_clock(monkeypatch):
    monkeypatch.setattr(check, "TimeControl", partial(TimeControl, network_time=1, bank=0))
    return "--game", "cassino", "--move-time", 10


def saved(folder):
    return decode_decision_file((folder / "fault-1.decision").read_bytes()).decisions[0]


@pytest.mark.slow
@pytest.mark.parametrize("failure", ["time.sleep(60)", "os._exit(1)"])
def test_the_position_saved_is_one_that_hangs_and_the_other_trials_are_listed(
    tmp_path, short_clock, failure
):
    (bot := tmp_path / "heron.py").write_text(
        "import os, time\n"
        "async def decide(decision):\n"
        f"    if decision.seats == 3 and decision.step > 20: {failure}\n"
        "    return decision.moves[0]\n"
    )
    report = command_json("bot", "check", bot, *short_clock, "--save", tmp_path, code=1)
    assert (saved(tmp_path).seats, saved(tmp_path).step > 20) == (3, True)
    assert [(each["trial"], each["seats"]) for each in report["not_run"]] == [
        *(("every kind of decision", seats) for seats in (4, 5, 6, 4)),
        ("very full tables", 2),
        ("a big batch", 2),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stays_stuck", "max_batch", "is_found"), [(False, 0, True), (True, 0, False), (True, 1, True)]
)
def test_an_endpoint_that_stays_stuck_gets_no_innocent_position_blamed(
    serve, tmp_path, short_clock, stays_stuck, max_batch, is_found
):
    stuck = threading.Event()

    def answer(request, context):
        if stuck.is_set() or any(d.seats == 3 and d.step > 20 for d in request.decisions):
            if stays_stuck:
                stuck.set()
            return hang(request, context)
        return first_moves(request)

    (tmp_path / "fault-1.decision").write_text("from an earlier run")
    bot = serve(ScriptedBot(answer, max_batch=max_batch)).endpoint
    printed = command("bot", "check", bot, *short_clock, "--save", tmp_path, code=1)
    assert ("max_batch 1" in printed) is not is_found
    assert saved(tmp_path).step > 20 if is_found else not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_late_call_is_traced_to_its_slow_decision(serve):
    def slow_at_step_3(decision):
        threading.Event().wait(1.2 * (decision.step == 3))
        return decision.moves[0]

    bot, plan = serve(slow_at_step_3).as_bot(), plan_for(time_control=TimeControl(0.01, 1))
    (late,) = examine(bot, plan, specimens.many(plan, 5)).findings
    assert find_culprit(bot, late).question.step == 3


def test_only_the_table_sizes_that_a_bot_lists_are_tried(serve):
    bot = ScriptedBot(games=["cassino", "cassino-swazi"], table_sizes=[5])
    done = arena("bot", "check", serve(bot).endpoint, "--move-time", 60_000)
    assert {(d.game, d.seats) for r in bot.requests for d in r.decisions} == {("cassino", 5)}
    assert (done.returncode, done.stderr.split(": ")[-1]) == (0, "cassino-swazi\n")


def test_a_crash_that_fails_a_whole_call_is_traced_to_its_decision(serve):
    def crash_at_step_3(request, context):
        assert all(decision.step != 3 for decision in request.decisions), "not this one"
        return first_moves(request)

    plan = plan_for()
    checkup = examine(serve(ScriptedBot(crash_at_step_3)).as_bot(), plan, specimens.many(plan, 5))
    (finding,) = checkup.findings
    assert (finding.question.step, checkup.decisions) == (3, 5)
    assert "not this one" in finding.detail


def test_a_crash_that_needs_a_batch_is_still_reported(serve):
    def one_at_most(request, context):
        assert len(request.decisions) == 1
        return first_moves(request)

    plan = plan_for()
    checkup = examine(serve(ScriptedBot(one_at_most)).as_bot(), plan, specimens.many(plan, 5))
    assert [finding.blame.kind for finding in checkup.findings] == [FaultKind.ERROR] * 5


@pytest.mark.parametrize("game", VARIANTS)
def test_the_specimens_have_an_empty_table(game):
    assert "" in [question.view.table_text() for question in specimens.every_kind(plan_for(game))]


def test_the_specimens_have_every_verb_and_a_list_that_is_cut_short():
    for game, verbs in [("crapaud", 6), ("cassino-swazi", 4)]:
        questions = specimens.every_kind(plan_for(game))
        assert len({move.verb for q in questions for move in q.legal.moves}) == verbs
    assert not specimens.fullest(plan_for())[-1].legal.complete


@pytest.mark.slow
@pytest.mark.parametrize("prefix", ["", "async "])
def test_pdb_stops_in_decide_and_again_at_the_exception(tmp_path, log, prefix):
    (bot := tmp_path / "heron.py").write_text(CHOKES.format(prefix))
    commands = "p 'step', decision.step\ncontinue\np 'loose', len(decision.view.loose)\nquit\n"
    done = arena("bot", "ask", bot, log, "--step", 30, "--pdb", input=commands)
    assert "('step', 30)" in done.stdout
    assert "('loose', 33)" in done.stdout
    assert done.returncode == 1


@pytest.mark.slow
def test_an_endpoint_is_asked_too_and_a_log_needs_a_step(serve, log):
    endpoint = serve(lambda decision: decision.moves[-1]).endpoint
    assert "Move: trail" in arena("bot", "ask", endpoint, log, "--game", 2, "--step", 3).stdout
    assert "give a log with --game and --step" in refusal(arena("bot", "ask", "greedy", log))
