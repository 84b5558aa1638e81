"""Finding and running the programs that tests need."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

ARENA = [sys.executable, "-P", "-m", "arena.cli"]
_HERE = Path(__file__).parent
LIKE_WINDOWS = {
    "PYTHONPATH": os.pathsep.join(map(str, [_HERE / "like_windows", _HERE.parents[1]])),
    "PYTHONWARNDEFAULTENCODING": "1",
}
LIKE_A_MAC = {"PYTHONPATH": str(_HERE / "like_a_mac")}


def require(*names, also_in=()):
    """The path of the first of `names` that is installed. Skips on a laptop, and fails in CI."""
    path = os.pathsep.join([*map(str, also_in), os.environ["PATH"]])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    verdict = pytest.fail if os.environ.get("CI") else pytest.skip
    return verdict(f"{names[0]} is not installed")


def arena(*arguments, **options):
    command = [*ARENA, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)


def arena_json(*arguments, **options):
    done = arena(*arguments, "--json", **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def refusal(done):
    """The one line that bad input must get."""
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    (line,) = done.stderr.splitlines()
    return line


def eventually(condition, seconds=120):
    """The first true value of `condition()`. The limit only keeps a failing test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still not true after {seconds} s"
        time.sleep(0.1)
    return value


def is_running(pid):
    """A process that has ended but has not been reaped does not count."""
    try:
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
