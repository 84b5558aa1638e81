"""Building a folder, and starting its program, on this machine."""

import errno
import os
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from arena.errors import InputError
from arena.folders.conversation import Streams
from arena.folders.manifest import FILE_NAME, Manifest
from arena.processes.child import Child, how_it_ended
from arena.text import quoted

BUILD_TIMEOUT = 600

_STDERR = 2
_OURS = ("ARENA_BOT_SECRET", "ARENA_CLAIM", "ARENA_BOT_TOKEN", "ARENA_API_TOKEN")
"""We answer for the program. With the secret, a starter's server would refuse our own calls."""


def build(folder: Path, manifest: Manifest) -> None:
    """What it prints goes to standard error as it comes."""
    if not manifest.build:
        return
    try:
        # A compiler does not make the folder that it is told to write in.
        if "build" in manifest.build:
            (folder / "build").mkdir(exist_ok=True)
        child = Child(
            manifest.build,
            shell=True,
            cwd=folder,
            env=_environment(),
            stdin=subprocess.DEVNULL,
            stdout=_STDERR,
        )
    except OSError as error:
        raise InputError(
            f"cannot build in {folder} ({error.strerror}): copy it to where you may write"
        ) from None
    try:
        code = child.process.wait(BUILD_TIMEOUT)
    except subprocess.TimeoutExpired:
        raise InputError(
            f"the build of {folder} took over {BUILD_TIMEOUT // 60} minutes: run "
            f"{quoted(manifest.build)} there yourself first"
        ) from None
    finally:
        child.kill()
    if code:
        raise InputError(
            f"the build of {folder}, {quoted(manifest.build)}, {how_it_ended(code)}: fix what it "
            f"reports above, or change build in {FILE_NAME}"
        )


def start_lines(command: Sequence[str], folder: Path | None) -> Streams:
    child = _start(command, folder, {}, subprocess.PIPE, subprocess.PIPE)
    assert child.process.stdin
    assert child.process.stdout
    return Streams(child.process.stdin, child.process.stdout, child.process.poll, child.kill)


def start_grpc(command: Sequence[str], folder: Path, variables: Mapping[str, str]) -> Child:
    return _start(command, folder, variables, subprocess.DEVNULL, _STDERR)


def _start(
    command: Sequence[str],
    folder: Path | None,
    variables: Mapping[str, str],
    stdin: int,
    stdout: int,
) -> Child:
    words = [_program(command[0], folder) if folder else command[0], *command[1:]]
    environment = {**_environment(), **variables}
    try:
        return Child(words, cwd=folder, env=environment, stdin=stdin, stdout=stdout, bufsize=0)
    except OSError as error:
        if error.errno == errno.EACCES:
            cure = "make it executable, with chmod +x"
        elif error.errno == errno.ENOENT:
            cure = "its #! line must name a program that is installed, and end in LF, not CRLF"
        else:
            cure = "build it for this machine, or if it is a script, begin it with a #! line"
        raise InputError(f"cannot start {command[0]} ({error.strerror}): {cure}") from None


def _program(word: str, folder: Path) -> str:
    """As on every system: `python` is ours, and on Windows `build/bot` is `build\\bot.exe`."""
    if word in ("python", "python3"):
        return sys.executable
    is_path = "/" in word or os.sep in word
    if not is_path and (installed := shutil.which(word)):
        return installed
    endings = (".exe", ".bat", ".cmd", "") if sys.platform == "win32" else ("",)
    for file in (folder / f"{word}{ending}" for ending in endings):
        if file.is_file():
            return str(file.absolute())
    cure = "have build make it" if is_path else "install it"
    raise InputError(f"cannot find {quoted(word)}: {cure}, or change run in {folder / FILE_NAME}")


def _environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in _OURS}
