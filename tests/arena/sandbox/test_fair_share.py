"""A bot's result does not depend on its neighbours."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from arena.match.clock import TimeControl
from arena.sandbox.client import RunnerBusyError
from benchmarks.rig.runner import DECISIONS, SPINNER, STEADY_WORKER, leaving_early
from tests.support.bots import plan_for
from tests.support.runners import play_uploaded

pytestmark = pytest.mark.slow

SLOTS = 8


def test_a_bot_that_works_half_its_time_is_never_late_beside_spinners_with_no_bank(runner):
    worker, spinner = leaving_early(STEADY_WORKER), leaving_early(SPINNER)

    def play(seats):
        plan = plan_for("crapaud", seats, games=1, time_control=TimeControl(bank=0))
        while True:
            with suppress(RunnerBusyError):
                return play_uploaded(runner, plan, worker, *[spinner] * (seats - 1))

    with ThreadPoolExecutor(SLOTS) as slots:
        matches = list(slots.map(play, [6, 6, *[2] * (SLOTS - 2)]))
    for (faults, *_), (output, *_) in matches:
        assert {reason.code for reason in faults} <= {"reported-error"}
        assert output.count("share") >= DECISIONS // 2
