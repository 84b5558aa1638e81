import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import pytest

from arena.match.record import Log
from arena.wire.logfile.log import encode_log
from tests.webui.replay.logs import Watch

WATCH = """
import pathlib, signal, sys
# A shell starts its background jobs with Ctrl-C ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
from arena.wire.logfile.log import decode_log
from webui.replay.watch import watch
watch(decode_log(pathlib.Path(sys.argv[1]).read_bytes()), 0, open_browser=False)
"""


@pytest.fixture
def watching(tmp_path: Path) -> Iterator[Watch]:
    """Serves a log from a process of its own, because `watch` configures Django."""
    processes: list[subprocess.Popen[str]] = []

    def start(log: Log) -> tuple[str, subprocess.Popen[str]]:
        path = tmp_path / f"{len(processes)}.arenalog"
        path.write_bytes(encode_log(log))
        process = subprocess.Popen(
            [sys.executable, "-c", WATCH, str(path)],
            stdout=subprocess.PIPE,
            text=True,
        )
        processes.append(process)
        assert process.stdout is not None
        return process.stdout.readline().split()[2], process

    yield start
    for process in processes:
        process.terminate()
        process.communicate()
