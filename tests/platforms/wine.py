"""Windows' own Python, under Wine. What takes long to make is kept in build/wine."""

import filecmp
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support.programs import require

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "build/wine"
PYTHON, WHEELS, CLONE = FOLDER / "python/python.exe", FOLDER / "wheels", FOLDER / "card-arena"
SETTINGS = {
    "WINEPREFIX": str(FOLDER / "prefix"),
    "LANG": "C.UTF-8",
    "WINEDEBUG": "-all",
    # NumPy needs more of the C library than Wine 8 has. Python brings a whole one.
    "WINEDLLOVERRIDES": "ucrtbase=n,b",
    "PIP_CONFIG_FILE": "nul",
    "PIP_NO_INDEX": "1",
    "PIP_NO_COMPILE": "0",
    "PIP_FIND_LINKS": f"Z:{WHEELS}",
}
# Our pip does not see what is marked for Windows, nor what builds the project.
ALSO_NEEDED = ["cffi", "colorama", "pywin32", "tzdata", "editables", "hatchling"]


def environment():
    kept = {name: value for name, value in os.environ.items() if name in ("PATH", "HOME")}
    return kept | SETTINGS


def start(program, *arguments, **settings):
    """In the clone. Wine can give a program a pipe for its output, but not a file."""
    return subprocess.Popen(
        ["wine", str(program).removesuffix(".exe") + ".exe", *map(str, arguments)],
        cwd=CLONE,
        env=environment() | settings,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )


def run(*command, **settings):
    process = start(*command, **settings)
    said, _ = process.communicate(timeout=1800)
    assert process.returncode == 0, said
    return said


def programs():
    """The Windows processes that run from our folder."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            is_ours = process.environ().get("WINEPREFIX") == SETTINGS["WINEPREFIX"]
            if is_ours and process.name() in ("python.exe", "arena.exe"):
                found.append(process)
    return found


def set_up():
    """Leaves the working tree's files in CLONE, and the wheels that they need in WHEELS."""
    require("wine")
    shutil.rmtree(CLONE, ignore_errors=True)
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "-z"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (CLONE / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, CLONE / name)
    if not PYTHON.exists():
        _make_windows()
    fetched = WHEELS / "constraints.txt"
    if not (fetched.exists() and filecmp.cmp(fetched, CLONE / fetched.name, shallow=False)):
        _fetch_wheels()
        shutil.copy(CLONE / fetched.name, fetched)


def _fetch_wheels():
    for_windows = ["--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:"]
    wanted = ["--constraint", "constraints.txt", ".[dev]", *ALSO_NEEDED]
    download = [sys.executable, "-m", "pip", "download", "--dest", WHEELS, *for_windows, *wanted]
    subprocess.run(download, cwd=CLONE, check=True)


def _make_windows():
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=environment(), check=True)
    # Wine 8 lacks the library from which Rust's code takes random bytes. Another one gives them.
    (FOLDER / "random.def").write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    library = FOLDER / "prefix/drive_c/windows/system32/bcryptprimitives.dll"
    for tool, *arguments in (
        ["as", os.devnull, "-o", "nothing.o"],
        ["ld", "--shared", "--entry", "0", "nothing.o", "random.def", "-o", library],
    ):
        subprocess.run([require(f"x86_64-w64-mingw32-{tool}"), *arguments], cwd=FOLDER, check=True)
    create = [require("micromamba"), "create", "--yes", "--prefix", PYTHON.parent]
    python = ["--platform", "win-64", "--channel", "conda-forge", "python=3.11"]
    subprocess.run([*create, *python], env=os.environ | {"CONDA_OVERRIDE_WIN": "10"}, check=True)
