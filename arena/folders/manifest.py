"""Reading and checking `bot.toml`, which says how a folder is built and run."""

import re
import shlex
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from arena.errors import InputError
from arena.folders.runtimes import ALIASES, RUNTIMES, defaults_for
from arena.games import find_game
from arena.sdk.bot import table_sizes_from
from arena.sheets import decode_text
from arena.text import quoted, suggestion

FILE_NAME = "bot.toml"
MAX_BYTES = 4096
KEYS = ("runtime", "build", "run", "protocol", "name", "games", "table_sizes")
PROTOCOLS = ("lines", "grpc")

_SHELL_WORDS = {"&&", "||", "|", "&", ";", "<", ">", ">>", "2>", "2>&1"}


@dataclass(frozen=True)
class Manifest:
    runtime: str
    protocol: str
    build: str = ""
    """For a shell; empty if there is nothing to build."""
    run: tuple[str, ...] = ()
    """A program and its arguments; empty for a Python file that the SDK serves."""
    python_file: str = ""
    """That file."""
    name: str = ""
    games: tuple[str, ...] = ()
    table_sizes: tuple[int, ...] = ()


def read_manifest(folder: Path) -> Manifest:
    try:
        names = sorted(file.name for file in folder.iterdir() if file.is_file())
        data = None
        if found := _find(FILE_NAME, names):
            with (folder / found).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(
            f"cannot read {error.filename} ({error.strerror}): check its permissions"
        ) from None
    try:
        return parse_manifest(data, names)
    except InputError as error:
        raise InputError(f"{folder / found if found else folder}: {error}") from None


def parse_manifest(data: bytes | None, names: Collection[str]) -> Manifest:
    """`data` is None without a `bot.toml`. `names` are the files at the top of the folder."""
    python_file = _find("bot.py", names)
    if data is None:
        if misnamed := _find(f"{FILE_NAME}.txt", names):
            raise InputError(f"its {misnamed} is not read: rename it to {FILE_NAME}")
        if not python_file:
            raise InputError(
                f"this folder has neither bot.py nor {FILE_NAME}: add one, or give the folder "
                "that has it"
            )
        return Manifest("python", "grpc", python_file=python_file)
    settings = _settings(data)
    runtime = _text(settings, "runtime").lower()
    if not runtime:
        raise InputError(
            f'it names no runtime: add runtime = "{RUNTIMES[-1]}", or another language'
        )
    runtime = ALIASES.get(runtime, runtime)
    defaults = defaults_for(runtime, names)
    build, run = _text(settings, "build", defaults.build), _text(settings, "run")
    protocol = _text(settings, "protocol").lower()
    if protocol and protocol not in PROTOCOLS:
        raise InputError(f"{quoted(protocol)} is no protocol: {suggestion(protocol, PROTOCOLS)}")
    name, games = _text(settings, "name"), _games(settings)
    sizes = table_sizes_from(settings.get("table_sizes"), "table_sizes")
    if runtime == "python" and python_file and not run and protocol != "lines":
        return Manifest(runtime, "grpc", build, (), python_file, name, games, sizes)
    if not (run := run or defaults.run):
        raise InputError(_nothing_to_run(runtime, defaults.needs))
    return Manifest(runtime, protocol or "lines", build, _words(run), "", name, games, sizes)


def _find(wanted: str, names: Collection[str]) -> str:
    return wanted if wanted in names else next((n for n in names if n.lower() == wanted), "")


def _settings(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise InputError(f"it is over {MAX_BYTES >> 10} KiB: move long commands to a script")
    text = decode_text(data)
    try:
        written = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(_syntax_error(text, str(error))) from None
    except (ValueError, RecursionError):
        raise InputError("a value is too deep or too long: remove it") from None
    settings: dict[str, Any] = {}
    for key, value in written.items():
        if isinstance(value, dict):
            raise InputError(f"it takes no tables, such as {quoted(key)}: write only key = value")
        if key.lower() not in KEYS:
            raise InputError(f"{quoted(key)} is not a key: {suggestion(key, KEYS)}")
        if key.lower() in settings:
            raise InputError(f"{key.lower()} is there twice: give each key once")
        settings[key.lower()] = value
    return settings


def _syntax_error(text: str, message: str) -> str:
    lines = text.rstrip("\n").split("\n")
    found = re.search(r" \(at line (\d+),", message)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1]
    if "overwrite" in message:
        cure = "give each key once"
    elif "\\" in line:
        cure = "write paths with /, which works on Windows too"
    elif "\xa0" in line:
        cure = "replace its no-break spaces with plain ones"
    else:
        cure = 'write key = "value", with straight quotes'
    return f"line {number}, {quoted(line)}, is not valid TOML: {cure}"


def _text(settings: dict[str, Any], key: str, default: str = "") -> str:
    value = settings.get(key, default)
    if not isinstance(value, str):
        raise InputError(f'{key} must be one text in quotes: write {key} = "..."')
    # TOML reads the \b of "build\bot" as a backspace.
    if re.search(r"[\x00-\x08\x0b-\x1f]", value):
        raise InputError(f"{key} has a backslash that TOML reads as a code: write paths with /")
    return value.strip()


def _games(settings: dict[str, Any]) -> tuple[str, ...]:
    if "games" not in settings:
        return ()
    ids = [settings["games"]] if isinstance(settings["games"], str) else settings["games"]
    if not isinstance(ids, list) or not ids:
        raise InputError('games must list games, as in games = ["cassino"]')
    return tuple(find_game(str(game_id)).id for game_id in ids)


def _nothing_to_run(runtime: str, needs: str) -> str:
    if needs:
        return f'the folder has no {needs}: add it, or name the program with run = "..."'
    return (
        f'the runtime {quoted(runtime)} has no default commands: add run = "...", or '
        f"{suggestion(runtime, RUNTIMES)}"
    )


def _words(command: str) -> tuple[str, ...]:
    lexer = shlex.shlex(command, posix=True)
    # A backslash is part of a Windows path.
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    try:
        words = tuple(lexer)
    except ValueError:
        raise InputError("run has a quote that is never closed: close it") from None
    if shell_word := next((word for word in words if word in _SHELL_WORDS), None):
        raise InputError(
            f'run is one program and its arguments, so "{shell_word}" has no '
            "meaning there: move that step to build, or to a script"
        )
    return words
