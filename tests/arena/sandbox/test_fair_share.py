"""A bot's result does not depend on its neighbours."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from arena.match.clock import TimeControl
from arena.sandbox.client import RunnerBusyError
from benchmarks.rig.runner import worker_and_spinners
from tests.support.bots import plan_for
from tests.support.runners import play_uploaded

pytestmark = pytest.mark.slow

SLOTS, DECISIONS = 8, 5


def test_a_bot_that_works_half_its_time_is_never_late_beside_spinners_with_no_bank(runner):
    def play(seats):
        plan = plan_for("crapaud", seats, games=1, time_control=TimeControl(bank=0))
        while True:
            with suppress(RunnerBusyError):
                return play_uploaded(runner, plan, *worker_and_spinners(seats, DECISIONS))

    with ThreadPoolExecutor(SLOTS) as slots:
        matches = list(slots.map(play, [6, 6, *[2] * (SLOTS - 2)]))
    for (faults, *_), (output, *_) in matches:
        assert faults == ["ended with exit code 0"]
        assert output.count("share") == DECISIONS
