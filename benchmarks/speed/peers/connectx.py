"""Kaggle environments' connectx between two random agents, each behind its own HTTP server.

With `lean`, that is not Kaggle's own server, but the least that will do.
"""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kaggle_environments import make

START_UP = 60


@contextmanager
def agent() -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        host, port = probe.getsockname()
    command = [sys.executable, "-I", "-m", "kaggle_environments.main", "http-server"]
    command += ["--host", host, "--port", str(port), "--agents", "random"]
    if "lean" in sys.argv:
        command = [sys.executable, "-I", str(Path(__file__).with_name("lean_agent.py")), str(port)]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet) as server:
        try:
            wait_for(host, port)
            yield f"http://{host}:{port}?agents[]=random"
        finally:
            server.kill()


def wait_for(host: str, port: int) -> None:
    deadline = time.monotonic() + START_UP
    while time.monotonic() < deadline:
        with socket.socket() as client:
            if client.connect_ex((host, port)) == 0:
                return
        time.sleep(0.1)
    raise SystemExit("an agent's server did not start")


def rate(agents: list[str], seconds: float) -> float:
    environment = make("connectx")
    decisions, started = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - started) < seconds:
        steps = environment.run(agents)
        if any(seat.status != "DONE" for seat in steps[-1]):
            raise SystemExit(f"an agent failed: {steps[-1]}")
        decisions += len(steps) - 1
    return decisions / elapsed


if __name__ == "__main__":
    os.environ["no_proxy"] = "127.0.0.1"
    with agent() as first, agent() as second:
        for line in sys.stdin:
            sys.stdout.write(f"rate {rate([first, second], float(line))}\n")
