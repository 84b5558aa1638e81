"""A short form of `make faults`: each kind of fault once."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.services import require_servers


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "summary"),
    [
        pytest.param(["--faults", "18", "--kills", "0"], "with 18 faults", id="celery"),
        pytest.param(["--faults", "0", "--kills", "2"], "killed 2 times", id="arena-up"),
    ],
)
def test_no_result_suffers_from_a_fault_of_ours(options, summary):
    require_servers()
    command = [sys.executable, "-m", "benchmarks.faults", "--matches", "30", *options]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert summary in done.stdout
