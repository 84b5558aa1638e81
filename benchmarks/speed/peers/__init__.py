"""Other platforms, which run in a virtual environment of their own.

It is made on first use, in build/peers or in the folder that ARENA_BENCH_PEERS names. Each script
here reads a number of seconds, plays for that long, prints its decisions a second, and waits again.
"""

import os
import subprocess
import sys
import venv
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

HERE = Path(__file__).parent
REQUIREMENTS = HERE / "requirements.txt"


def peer(script: str, *arguments: str) -> AbstractContextManager[Callable[[float], float]]:
    """A function from the seconds to play for to the peer's decisions a second."""
    return answering([_python(), "-I", "-u", HERE / f"{script}.py", *arguments])


@contextmanager
def answering(
    command: Sequence[str | Path], folder: Path | None = None
) -> Iterator[Callable[[float], float]]:
    """With a `folder`, it and its children import from there."""
    pipe, settings = subprocess.PIPE, os.environ | ({"PYTHONPATH": str(folder)} if folder else {})
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, text=True, cwd=folder, env=settings
    ) as process:

        def rate(seconds: float) -> float:
            assert process.stdin is not None
            print(seconds, file=process.stdin, flush=True)
            # The peers print lines of their own.
            for line in process.stdout or ():
                if line.startswith("rate "):
                    return float(line.removeprefix("rate "))
            raise SystemExit(f"{command[-1]} failed: see its error above")

        yield rate


def _python() -> Path:
    folder = Path(os.environ.get("ARENA_BENCH_PEERS") or HERE.parents[2] / "build" / "peers")
    python, installed = folder / "bin" / "python", folder / "installed.txt"
    if not installed.exists() or installed.read_text() != REQUIREMENTS.read_text():
        sys.stderr.write(f"Installing the peers in {folder}\n")
        venv.create(folder, symlinks=True, with_pip=True)
        install = ["-I", "-m", "pip", "install", "-q", "--no-deps", "-r", str(REQUIREMENTS)]
        subprocess.run([python, *install], check=True, stdout=sys.stderr)
        installed.write_text(REQUIREMENTS.read_text())
    return python
