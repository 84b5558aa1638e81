"""The cure for a bot that looks in the current folder for a file that lies beside it."""

import re
from contextlib import suppress
from pathlib import Path


def missing_file_cure(error: BaseException, folder: Path | None) -> str:
    """To follow the error's own words; empty if this is not the cause."""
    if folder is None or not isinstance(error, OSError):
        return ""
    # NumPy and ctypes name the file only in their message.
    names = [error.filename] if error.filename else re.findall(r"[^\s'\":]+\.\w+", str(error))
    for name in names:
        with suppress(TypeError, ValueError, OSError):
            if (folder / name).exists() and not Path(name).exists():
                cure = f'open Path(__file__).parent / "{Path(name).as_posix()}"'
                return f". It is beside the bot: {cure}, or give the bot's folder as the PLAYER"
    return ""
