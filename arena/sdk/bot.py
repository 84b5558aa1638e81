"""Turning an author's file into a bot."""

import hashlib
import importlib.machinery
import importlib.util
import inspect
import sys
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from arena.errors import InputError
from arena.games import GAMES, TABLE_SIZES, find_game
from arena.text import clean_line

_MODULE_NAME = "__bot__"


@dataclass(frozen=True)
class Bot:
    decide: Callable[[Any], Any]
    name: str
    label: str
    games: tuple[str, ...] = tuple(GAMES)
    batched: bool = False
    """Whether `decide` takes a list of decisions, and gives a move for each."""
    table_sizes: tuple[int, ...] = ()
    """None at all means every size."""

    @property
    def is_async(self) -> bool:
        return inspect.iscoroutinefunction(self.decide)


def load_bot(path: Path) -> Bot:
    """Run the file, which may import its neighbours, and read what it defines."""
    if not path.is_file():
        raise InputError(f"there is no file {path}: check the path")
    path = path.absolute()
    already_loaded = set(sys.modules)
    module = _run(path)
    batched = hasattr(module, "decide_batch")
    decide = getattr(module, "decide_batch" if batched else "decide", None)
    if not callable(decide) or not _takes_one(decide):
        wanted = "decide_batch(decisions)" if batched else "decide(decision)"
        raise InputError(f'{path.name} is not a bot: it needs a function "def {wanted}:"')
    imported = (sys.modules[name] for name in set(sys.modules) - already_loaded)
    return Bot(
        decide=decide,
        name=str(getattr(module, "NAME", path.stem)),
        label=str(getattr(module, "LABEL", "")) or _source_hash(path, imported),
        games=_games(path, getattr(module, "GAMES", list(GAMES))),
        batched=batched,
        table_sizes=_table_sizes(path, getattr(module, "TABLE_SIZES", None)),
    )


def _run(path: Path) -> ModuleType:
    loader = importlib.machinery.SourceFileLoader(_MODULE_NAME, str(path))
    spec = importlib.machinery.ModuleSpec(_MODULE_NAME, loader)
    module = sys.modules[_MODULE_NAME] = importlib.util.module_from_spec(spec)
    module.__file__ = str(path)
    sys.path.insert(0, str(path.parent))
    try:
        # Not through the loader, whose cache misses an edit made within the same second.
        exec(compile(path.read_bytes(), path, "exec"), module.__dict__)
    except (Exception, SystemExit) as error:  # noqa: BLE001 - the author's code may raise anything
        raise InputError(_load_failure(path, error)) from None
    return module


def _load_failure(path: Path, error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(path)]
    what = f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and not lines:
        lines, what = [error.lineno], f"SyntaxError: {error.msg}"
    if "null bytes" in what or "utf-8" in what.lower():
        return f"{path.name} cannot be read as Python: save it as UTF-8 text"
    place = f"{path.name}, line {lines[-1]}," if lines else path.name
    return clean_line(f"{place} fails to load: {what}", 400)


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


def _table_sizes(path: Path, declared: Any) -> tuple[int, ...]:
    if declared is None:
        return ()
    sizes = declared if isinstance(declared, list | tuple | set | frozenset | range) else [declared]
    if not sizes or not all(isinstance(size, int) and size in TABLE_SIZES for size in sizes):
        raise InputError(
            f"TABLE_SIZES in {path.name} must list numbers of seats from {min(TABLE_SIZES)} to "
            f"{max(TABLE_SIZES)}, as in TABLE_SIZES = [2]"
        )
    return tuple(sorted(set(sizes)))


def _source_hash(path: Path, imported: Iterable[ModuleType]) -> str:
    """Of the file and the neighbours that it imports, so that any edit starts a new version."""
    files = {Path(getattr(module, "__file__", None) or path) for module in imported}
    own = [f for f in files if f.is_relative_to(path.parent) and "site-packages" not in f.parts]
    digest = hashlib.sha256()
    for file in sorted({path, *own}):
        if file.is_file():
            digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]
