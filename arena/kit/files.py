"""Where the files that are not Python lie: inside a wheel, or at the top of a checkout."""

from pathlib import Path

_SHIPPED = Path(__file__).with_name("shipped")
_ROOT = _SHIPPED if _SHIPPED.is_dir() else Path(__file__).parents[2]

STARTERS = _ROOT / "starters"


def proto_files() -> dict[str, bytes]:
    """By the path that imports each, such as `arena/v1/bot.proto`."""
    folder = _ROOT / "proto"
    files = sorted(folder.rglob("*.proto"))
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
