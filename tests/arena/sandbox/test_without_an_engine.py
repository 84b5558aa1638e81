"""The parts of a runner that need no container."""

import io
import os
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from arena.errors import InputError
from arena.folders.manifest import Manifest
from arena.match import reasons
from arena.sandbox import images
from arena.sandbox.cache import Built, Cache
from arena.sandbox.capacity import Capacity
from arena.sandbox.client import Runner, RunnerBusyError, RunnerFailedError
from arena.sandbox.limits import MB, Limits
from arena.sandbox.output import KEPT_BYTES, Output
from arena.sandbox.runtime import Runtime
from arena.sandbox.settings import read_settings
from tests.support.manual import read, settings_listed
from tests.support.programs import arena, eventually, refusal

LEAST = {"ARENA_RUNNER_SECRET": "s" * 16, "ARENA_RUNNER_CACHE": "cache"}
PYTHON = Runtime("python", "sha256:1", "", takes_grpc=True)


def test_the_manual_lists_exactly_the_settings_that_are_read():
    asked = set()

    class Watched(dict):
        def get(self, name, default):
            asked.add(name)
            return super().get(name, default)

    read_settings(Watched(LEAST))
    assert asked == settings_listed(table=3)


def test_the_manual_gives_the_usual_limits():
    rows = re.findall(r"\| ([\d,]+)[^|]* \| `ARENA_RUNNER_(\w+)`", read("docs/operator/sandbox.md"))
    assert {name.lower(): int(n.replace(",", "")) for n, name in rows} == vars(Limits())


def test_settings_are_read_as_people_write_them(tmp_path):
    (file := tmp_path / "secret").write_text("t" * 20 + "\r\n")
    given = {"SECRET": "", "SECRET_FILE": str(file), "CORES": "5, 0-2", "RUNTIMES": "Python, cpp"}
    settings = read_settings(LEAST | {f"ARENA_RUNNER_{k}": v for k, v in given.items()})
    assert (settings.secret, settings.cores) == ("t" * 20, (0, 1, 2, 5))
    assert settings.runtimes == ("python", "cpp")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SECRET", "short"),
        ("CACHE", ""),
        ("MEMORY_MB", "1G"),
        ("PROCESSES", "0"),
        ("CORES", "3-1"),
        ("GVISOR", "runsc"),
    ],
)
def test_a_wrong_setting_is_named(name, value):
    with pytest.raises(InputError, match=f"ARENA_RUNNER_{name}"):
        read_settings(LEAST | {f"ARENA_RUNNER_{name}": value})


@pytest.mark.parametrize("command", ["service runner --port 0", "bot check bot.py --sandbox"])
def test_with_no_engine_there_is_one_line_with_the_cure(tmp_path, command):
    (tmp_path / "bot.py").touch()
    environment = os.environ | LEAST | {"DOCKER_HOST": f"unix://{tmp_path}/none"}
    done = arena(*command.split(), env=environment, cwd=tmp_path)
    assert "install and start Docker" in refusal(done)


def test_a_runner_that_is_not_there_is_our_failure(dead_bot):
    with pytest.raises(RunnerFailedError, match="not answering"):
        Runner(dead_bot.endpoint, "secret").describe()


def test_the_python_runtime_has_the_versions_that_the_tests_run_against():
    pinned = {line.partition(";")[0] for line in read("constraints.txt").splitlines()}
    file = Path(images.__file__).with_name("runtimes") / "python/requirements.txt"
    assert set(file.read_text().split()) <= pinned


def test_output_keeps_its_start_and_its_end_and_marks_the_cut():
    output = Output()
    for part in (b"first\x1b[31m\xff\n", b"x" * 2 * KEPT_BYTES, b"\nlast"):
        output.add(part)
    assert re.fullmatch(r"first\?\nx+\n\[65,553 bytes cut\]\nx+\nlast", str(output))


def test_a_small_match_does_not_pass_a_large_one_that_waits_for_memory():
    capacity, order, go_on = Capacity([0, 1], memory_mb=3), [], threading.Event()

    def take(memory_mb):
        with capacity.hold(memory_mb, patience=60):
            order.append(memory_mb)
            go_on.wait(60)

    def is_refused():
        try:
            with capacity.hold(1, patience=0):
                return False
        except RunnerBusyError:
            return True

    with ThreadPoolExecutor() as threads:
        threads.submit(take, 2)
        eventually(lambda: order)
        assert not is_refused()
        threads.submit(take, 3)
        eventually(is_refused)
        threads.submit(take, 1)
        go_on.set()
    assert order == [2, 3, 1]


def test_the_cache_is_bounded_and_keyed_by_source_image_and_limits(tmp_path):
    cache = Cache(tmp_path, 3, Limits())
    manifest = Manifest("python", "lines", run=("python", "a b.py"))
    builds = [Built(name, PYTHON, manifest, None, "built") for name in "abc"]
    for age, built in zip((20, 10, 0), builds, strict=True):
        before = set(tmp_path.glob("builds/*"))
        cache.store(built, io.BytesIO(bytes(MB)))
        for file in set(tmp_path.glob("builds/*")) - before:
            os.utime(file, (0, file.stat().st_mtime - age))
        assert cache.find("a", [PYTHON]) == builds[0]
    assert [cache.find(name, [PYTHON]) for name in "abc"] == [builds[0], None, builds[2]]
    assert cache.find("a", [Runtime("python", "sha256:2", "", takes_grpc=True)]) is None
    cache.store(Built("d", PYTHON, manifest, reasons.EXITED(code=1), ""), io.BytesIO())
    assert cache.find("d", [PYTHON]).failure.code == "exited"
    with pytest.raises(InputError, match="another runner"):
        Cache(tmp_path, 3, Limits())
    cache.close()
    again = Cache(tmp_path, 3, Limits(memory_mb=1))
    assert (again.owner, again.find("a", [PYTHON])) == (cache.owner, None)
