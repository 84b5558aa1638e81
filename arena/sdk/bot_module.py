"""Running an author's file as a module that pickle and process pools can find again."""

import importlib.machinery
import importlib.util
import multiprocessing
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

_MODULE_NAME = "__bot__"
"""Not the file's own name, which may be that of another module, or no module's name at all."""
_IMPORTABLE = str(Path(__file__).with_name("importable"))
_FILE_VARIABLE = "CARD_ARENA_LOADED_BOT"


def run_as_module(path: Path) -> ModuleType:
    loader = importlib.machinery.SourceFileLoader(_MODULE_NAME, str(path))
    spec = importlib.machinery.ModuleSpec(_MODULE_NAME, loader)
    module = sys.modules[_MODULE_NAME] = importlib.util.module_from_spec(spec)
    sys.path.insert(0, str(path.parent))
    # A spawned worker is given both of these.
    sys.path.append(_IMPORTABLE)
    os.environ[_FILE_VARIABLE] = str(path)
    _run(path, vars(module))
    return module


def run_in_worker(names: dict[str, Any]) -> None:
    # Ctrl-C reaches workers too, and the bot needs them to finish its matches.
    with suppress(ValueError):
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A daemon may start no process. Or a file that uses its pool as it loads would never stop.
    worker = multiprocessing.current_process()
    was_daemon, worker.daemon = worker.daemon, True
    try:
        _run(Path(os.environ[_FILE_VARIABLE]), names)
    except AssertionError as error:
        if "daemonic" not in str(error):
            raise
        raise ImportError(
            "each worker of a process pool loads the bot's file again, so the file cannot start "
            "its pool while it loads: do that in decide, or move its function to another file"
        ) from None
    finally:
        worker.daemon = was_daemon


def _run(path: Path, names: dict[str, Any]) -> None:
    def find_in_bot(name: str) -> Any:
        if name.startswith("__") or name not in names:
            raise AttributeError(f"module '__main__' has no attribute {name!r}")
        return names[name]

    # What `python bot.py` has pickled, such as a trained model, looks for its classes there.
    vars(sys.modules["__main__"])["__getattr__"] = find_in_bot
    names["__file__"] = str(path)
    # Not through the loader, whose cache misses an edit made within the same second.
    exec(compile(path.read_bytes(), path, "exec"), names)
