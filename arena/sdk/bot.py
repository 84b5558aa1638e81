"""Turning an author's file into a bot."""

import inspect
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from arena.errors import InputError
from arena.games import find_game
from arena.games.family import TABLE_SIZES
from arena.sdk.bot_module import run_as_module
from arena.sdk.label import watched
from arena.sdk.missing_file import missing_file_cure
from arena.text import clean_line


@dataclass(frozen=True)
class Bot:
    decide: Callable[[Any], Any]
    name: str
    label: str
    games: tuple[str, ...] = ()
    """None at all means every game."""
    batched: bool = False
    """Whether `decide` takes a list of decisions, and gives a move for each."""
    table_sizes: tuple[int, ...] = ()
    """None at all means every size."""
    folder: Path | None = None
    """Where its file is."""

    @property
    def is_async(self) -> bool:
        return inspect.iscoroutinefunction(self.decide)


def load_bot(path: Path, *, name: str = "", label: str = "") -> Bot:
    """Run the file, which may import its neighbours, and read what it defines.

    `name` and `label` are for a file that defines none.
    """
    if not path.is_file():
        raise InputError(f"there is no file {path}: check the path")
    path = path.absolute()
    with watched() as loading:
        module = _run(path)
    batched = hasattr(module, "decide_batch")
    decide = getattr(module, "decide_batch" if batched else "decide", None)
    if not callable(decide) or not _takes_one(decide):
        wanted = "decide_batch(decisions)" if batched else "decide(decision)"
        raise InputError(f'{path.name} is not a bot: it needs a function "def {wanted}:"')
    return Bot(
        decide=decide,
        name=str(getattr(module, "NAME", name or path.stem)),
        label=str(getattr(module, "LABEL", "")) or label or loading.label(path),
        games=_games(path, module.GAMES) if hasattr(module, "GAMES") else (),
        batched=batched,
        table_sizes=table_sizes_from(
            getattr(module, "TABLE_SIZES", None), "TABLE_SIZES", f" in {path.name}"
        ),
        folder=path.parent,
    )


def _run(path: Path) -> ModuleType:
    try:
        return run_as_module(path)
    except (Exception, SystemExit) as error:  # noqa: BLE001 - the author's code may raise anything
        raise InputError(_load_failure(path, error)) from None


def _load_failure(path: Path, error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(path)]
    what = f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and not lines:
        lines, what = [error.lineno], f"SyntaxError: {error.msg}"
    if "null bytes" in what or "utf-8" in what.lower():
        return f"{path.name} cannot be read as Python: save it as UTF-8 text"
    place = f"{path.name}, line {lines[-1]}," if lines else path.name
    return clean_line(f"{place} fails to load: {what}", 400) + missing_file_cure(error, path.parent)


def _takes_one(function: Callable[..., object]) -> bool:
    try:
        inspect.signature(function).bind(None)
    except TypeError:
        return False
    return True


def _games(path: Path, declared: object) -> tuple[str, ...]:
    ids = [declared] if isinstance(declared, str) else declared
    if not isinstance(ids, list | tuple | set) or not ids:
        raise InputError(f'GAMES in {path.name} must list games, as in GAMES = ["cassino"]')
    return tuple(find_game(str(game_id)).id for game_id in ids)


def table_sizes_from(declared: Any, key: str, where: str = "") -> tuple[int, ...]:
    if declared is None:
        return ()
    sizes = declared if isinstance(declared, list | tuple | set | frozenset | range) else [declared]
    if not sizes or not all(isinstance(size, int) and size in TABLE_SIZES for size in sizes):
        raise InputError(
            f"{key}{where} must list numbers of seats from {min(TABLE_SIZES)} to "
            f"{max(TABLE_SIZES)}, as in {key} = [2]"
        )
    return tuple(sorted(set(sizes)))
