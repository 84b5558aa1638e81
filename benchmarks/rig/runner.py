"""A real runner on loopback, and bots to give it."""

import hashlib
import io
import secrets
import sys
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

from arena.sandbox.client import Code, Runner
from arena.sandbox.engine import require_engine
from arena.sandbox.restrictions import OWNER_LABEL
from benchmarks.rig.process import Process, free_ports, wait_for

BUILDING_IMAGES = 1800

SPINNER = """
import hashlib, os, threading

asked = threading.Event()

def spin():
    # That counts only within its container, so it answers in time and takes no less of the core.
    os.nice(19)
    asked.wait()
    # Hashing lets go of Python's lock, so each thread asks for a core of its own.
    data = bytes(1 << 20)
    while True:
        hashlib.sha256(data)

for _ in range(16):
    threading.Thread(target=spin, daemon=True).start()

def decide(decision):
    asked.set()
    return decision.moves[0]
"""
"""From its first decision on, it spins on 16 threads, in turn and out of it."""

STEADY_WORKER = """
import time

def decide(decision):
    started, work = time.monotonic(), time.thread_time()
    while time.thread_time() - work < 0.1:
        pass
    print("share", 0.1 / (time.monotonic() - started))
    return decision.moves[0]
"""
"""It works for half of the usual move time, and prints the share of a core that it got."""


def worker_and_spinners(seats: int, decisions: int) -> list[Code]:
    """The worker exits after so many decisions, and then the others, or six would play for long."""

    def leaving(source: str, after: int) -> Code:
        return code_of(
            f"{source}\nimport os\nplay, made = decide, []\ndef decide(decision):\n"
            f"    if len(made) == {after}: os._exit(0)\n"
            "    made.append(1)\n    return play(decision)\n"
        )

    return [leaving(STEADY_WORKER, decisions), *[leaving(SPINNER, decisions + 1)] * (seats - 1)]


def code_of(files: str | Mapping[str, str | bytes]) -> Code:
    """From each file's content by its name, or from the text of a `bot.py`."""
    contents = {"bot.py": files} if isinstance(files, str) else files
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return Code(hashlib.sha256(repr(sorted(contents.items())).encode()).hexdigest(), data.getvalue)


class RunnerProcess(Process):
    """`arena service runner`. It keeps its address, secret and cache when it is started again."""

    STOP = "SIGTERM"

    def __init__(
        self,
        folder: Path,
        environment: Mapping[str, str] | None = None,
        through: Sequence[str] = (),
    ) -> None:
        (port,) = free_ports(1)
        self.address, self.secret = f"127.0.0.1:{port}", secrets.token_urlsafe()
        self.client = Runner(self.address, self.secret)
        self.cache, self.heartbeat = folder / "cache", folder / "heartbeat"
        settings = {
            "ARENA_RUNNER_SECRET": self.secret,
            "ARENA_RUNNER_CACHE": str(self.cache),
            "ARENA_HEARTBEAT_FILE": str(self.heartbeat),
            **(environment or {}),
        }
        command = ["service", "--supervised", "runner", "--port", str(port)]
        super().__init__(
            [*through, sys.executable, "-m", "arena.cli", *command], folder / "log", settings
        )

    def start(self) -> None:
        self.heartbeat.unlink(missing_ok=True)
        super().start()
        wait_for(
            lambda: self._child.poll() is not None or self.heartbeat.exists(),
            "the runtimes",
            BUILDING_IMAGES,
        )
        self.wait_until(self.heartbeat.exists, "the runner")

    def containers(self) -> list[str]:
        """The ids of its own, running or not."""
        label = f"{OWNER_LABEL}={(self.cache / 'id').read_text()}"
        with closing(require_engine()) as engine:
            return [each["Id"] for each in engine.containers(all=True, filters={"label": label})]
