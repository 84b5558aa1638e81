"""Today's code beside that of release 0.1.0, which is taken from this repository's history."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.speed.peers import HERE, answering
from benchmarks.speed.row import Row

RELEASE, ROOT = "9a0c42d", HERE.parents[2]


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        files = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=files, check=True)
        ratios, ours, theirs = _side_by_side("match", Path(folder), seconds=1, repeats=9)
        detail = f"{ours:,.0f} decisions a second beside {theirs:,.0f}"
        yield Row("a match over gRPC, beside 0.1.0's", ratios, detail, at_least=1.5)
        ratios, ours, theirs = _side_by_side("gateway", Path(folder), seconds=6, repeats=3)
        yield Row(
            "a gateway's processor time for a match, beside 0.1.0's",
            [1 / each for each in ratios],
            f"{1000 / ours:.0f} ms beside {1000 / theirs:.0f}",
            at_most=0.5,
        )


def _side_by_side(
    work: str, release: Path, seconds: float, repeats: int
) -> tuple[list[float], float, float]:
    command: list[str | Path] = [sys.executable, "-P", "-u", HERE / "either_release.py", work]
    with answering(command, ROOT) as today, answering(command, release) as earlier:
        _warming_up, *pairs = ((today(seconds), earlier(seconds)) for _ in range(repeats + 1))
    ours, theirs = map(median, zip(*pairs, strict=True))
    return [own / its for own, its in pairs], ours, theirs
