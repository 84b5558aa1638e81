"""A runner's settings, from its environment."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path

from arena.errors import InputError
from arena.sandbox.limits import Limits
from arena.text import quoted

PREFIX = "ARENA_RUNNER_"
SHORTEST_SECRET = 16

_YES, _NO = ("1", "true", "yes", "on"), ("", "0", "false", "no", "off")


@dataclass(frozen=True)
class Settings:
    secret: str = field(repr=False)
    cache: Path
    cache_mb: int = 2048
    limits: Limits = field(default_factory=Limits)
    cores: tuple[int, ...] = ()
    """Empty for all of the engine's."""
    total_memory_mb: int = 0
    """0 for three quarters of the engine's."""
    runtimes: tuple[str, ...] = ()
    """Empty for all."""
    extra_runtimes: Path | None = None
    gvisor: bool = False
    heartbeat_file: Path | None = None


def read_settings(environment: Mapping[str, str] = os.environ) -> Settings:
    def text(name: str) -> str:
        return environment.get(PREFIX + name, "").strip()

    def number(name: str, default: int) -> int:
        if not (value := text(name)):
            return default
        if not re.fullmatch("[1-9][0-9]{0,8}", value):
            raise InputError(f"{PREFIX}{name} is {quoted(value)}: write a whole number above 0")
        return int(value)

    if not text("CACHE"):
        raise InputError(f"{PREFIX}CACHE is not set: name a folder for the runner's builds")
    if (gvisor := text("GVISOR").lower()) not in _YES + _NO:
        raise InputError(f"{PREFIX}GVISOR is {quoted(gvisor)}: write 1 or 0")
    usual = Limits()
    limits = {f.name: number(f.name.upper(), getattr(usual, f.name)) for f in fields(usual)}
    return Settings(
        secret=_secret(text("SECRET"), text("SECRET_FILE")),
        cache=Path(text("CACHE")),
        cache_mb=number("CACHE_MB", Settings.cache_mb),
        limits=Limits(**limits),
        cores=_cores(text("CORES")),
        total_memory_mb=number("TOTAL_MEMORY_MB", 0),
        runtimes=tuple(text("RUNTIMES").lower().replace(",", " ").split()),
        extra_runtimes=_path(text("EXTRA_RUNTIMES")),
        gvisor=gvisor in _YES,
        heartbeat_file=_path(environment.get("ARENA_HEARTBEAT_FILE", "")),
    )


def _path(text: str) -> Path | None:
    return Path(text) if text else None


def _secret(given: str, file: str) -> str:
    if file and not given:
        try:
            given = Path(file).read_text(encoding="utf-8", errors="replace").strip()
        except OSError as error:
            raise InputError(
                f"cannot read {file} ({error.strerror}): write it with arena service secret"
            ) from None
    if not re.fullmatch(f"[!-~]{{{SHORTEST_SECRET},}}", given):
        raise InputError(
            f"the runner needs a secret of at least {SHORTEST_SECRET} ASCII characters, with no "
            f"spaces: set {PREFIX}SECRET or {PREFIX}SECRET_FILE"
        )
    return given


def _cores(text: str) -> tuple[int, ...]:
    cores: set[int] = set()
    for part in text.replace(" ", "").split(",") if text else ():
        found = re.fullmatch("([0-9]{1,4})(?:-([0-9]{1,4}))?", part)
        if not found or not (span := range(int(found[1]), int(found[2] or found[1]) + 1)):
            raise InputError(
                f"{PREFIX}CORES is {quoted(text)}: list cores by number, as in 2-7 or 0,2"
            )
        cores.update(span)
    return tuple(sorted(cores))
