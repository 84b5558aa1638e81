"""A short form of `make faults`: each kind of fault once."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.marks import thorough
from tests.support.programs import require
from tests.support.services import require_servers

NONE = ["--faults", "0", "--kills", "0", "--runner", "0"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "summary"),
    [
        pytest.param(["--faults", "18"], "with 18 faults", id="celery"),
        thorough(["--kills", "2"], "killed 2 times", id="arena-up"),
        pytest.param(["--runner", "5"], "uploads, with 5 faults", id="runner"),
    ],
)
def test_no_result_suffers_from_a_fault_of_ours(options, summary, request):
    require_servers()
    if "--runner" in options:
        request.getfixturevalue("engine")
    command = [sys.executable, "-m", "benchmarks.faults", "--matches", "30", *NONE, *options]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert summary in done.stdout


@pytest.mark.slow
def test_nobody_is_blamed_when_the_link_to_another_host_is_cut(engine):
    require_servers()
    unshare = require("unshare")
    if os.geteuid() and "CI" not in os.environ:
        pytest.skip("only root can make network namespaces")
    command = [unshare, "--net", sys.executable, "-m", "benchmarks.faults.hosts"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "with 2 cuts" in done.stdout
