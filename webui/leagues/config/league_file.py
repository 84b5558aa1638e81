"""Reading a league's settings from TOML, with errors that name their line."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import django.conf

from arena.errors import InputError
from arena.folders.packing import Packed, pack_path
from arena.sheets import decode_text
from arena.text import quoted
from webui.leagues.config.applying import Applied, apply_spec
from webui.leagues.config.spec import LeagueSpec, Place, SpecError, read_spec

MAX_BYTES = 256 * 1024
MAX_DEPTH = 10
MAX_DOTS = 500
"""On one line. tomllib's work grows as the square of the parts of a dotted key."""

_KEY = re.compile(r"""\s*(?:\[+\s*)?["']?(?P<key>[^\]="'.#]*?)["']?\s*(?P<end>[]=.])""")


class LeagueFile:
    def __init__(self, name: str, data: bytes, folder: Path = Path()) -> None:
        """A bot's `path` is read from `folder`."""
        self._name = name
        if len(data) > MAX_BYTES:
            raise InputError(f"{name} is over {MAX_BYTES >> 10} KiB: that is no league file")
        try:
            self._text = decode_text(data)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        if any(line.count(".") > MAX_DOTS for line in self._text.split("\n")):
            raise self._too_deep()
        with self._naming_lines():
            self.spec: LeagueSpec = read_spec(self._settings())
            self._code = dict(self._read_code(folder))

    @classmethod
    def open(cls, path: Path) -> "LeagueFile":
        try:
            with path.open("rb") as file:
                return cls(str(path), file.read(MAX_BYTES + 1), path.parent)
        except OSError as error:
            raise InputError(f"cannot read {path} ({error.strerror}): check the path") from None

    def apply(self) -> Applied:
        with self._naming_lines():
            return apply_spec(self.spec, code=self._code)

    def _read_code(self, folder: Path) -> Iterator[tuple[str, Packed]]:
        for number, bot in enumerate(self.spec.bots):
            if bot.path:
                path = folder / bot.path.replace("\\", "/")
                try:
                    yield bot.path, pack_path(path, django.conf.settings.UPLOAD_MB)
                except InputError as error:
                    raise SpecError(("bots", number, "path"), error.message) from None

    @contextmanager
    def _naming_lines(self) -> Iterator[None]:
        """Turn a `SpecError` into an error that says where in this file to look."""
        try:
            yield
        except SpecError as error:
            line = self._line_of(error.place)
            raise InputError(f"{self._name}{f', line {line}' if line else ''}: {error}") from None

    def _settings(self) -> dict[str, Any]:
        try:
            settings = _in_lower_case(tomllib.loads(self._text), ())
        except tomllib.TOMLDecodeError as error:
            raise InputError(self._syntax_error(str(error))) from None
        except (ValueError, RecursionError):
            raise self._too_deep() from None
        if _nests_beyond(settings, MAX_DEPTH):
            raise self._too_deep()
        if isinstance(bots := settings.get("bots"), list):
            settings["bots"] = [
                _in_lower_case(bot, ("bots", number)) if isinstance(bot, dict) else bot
                for number, bot in enumerate(bots)
            ]
        return settings

    def _too_deep(self) -> InputError:
        return InputError(f"{self._name} has a value too deep or too long: remove it")

    def _syntax_error(self, message: str) -> str:
        lines = self._text.split("\n")
        found = re.search(r" \(at line (\d+),", message)
        number = int(found[1]) if found else len(lines)
        line = lines[number - 1]
        if re.search("[“”„«»\u2018’]", line):
            cure = 'use straight quotes (")'
        elif "\xa0" in line:
            cure = "replace its no-break spaces with plain ones"
        elif "overwrite" in message or "twice" in message:
            cure = "give each key once, and head each bot with [[bots]]"
        elif "=" not in line:
            cure = "write key = value, or start a remark with #"
        else:
            cure = 'put text and durations in quotes, as in move_time = "200ms"'
        return f"{self._name}, line {number}: {quoted(line)} is not valid TOML: {cure}"

    def _line_of(self, place: Place) -> int | None:
        """tomllib keeps no positions, so the keys are looked for in the text."""
        lines: dict[Place, int] = {}
        table: Place = ()
        bots = 0
        for number, line in enumerate(self._text.split("\n"), start=1):
            if found := _KEY.match(" ".join(line.split())[:200]):
                key = found["key"].lower()
                if found["end"] != "]":
                    lines.setdefault((*table, key), number)
                    continue
                table, bots = ((key, bots), bots + 1) if key == "bots" else ((key,), bots)
                lines.setdefault(table, number)
                lines.setdefault((key,), number)
        nearest = (place[:length] for length in range(len(place), 0, -1))
        return next((lines[prefix] for prefix in nearest if prefix in lines), None)


def _nests_beyond(value: object, depth: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(not depth or _nests_beyond(each, depth - 1) for each in inner)


def _in_lower_case(table: dict[str, Any], place: Place) -> dict[str, Any]:
    lowered: dict[str, Any] = {}
    for key, value in table.items():
        if key.lower() in lowered:
            problem = f"{quoted(key)} is given twice, in different case: write it one way"
            raise SpecError((*place, key.lower()), problem)
        lowered[key.lower()] = value
    return lowered
