"""python -m tests.releases.keep: makes the folder of the version in pyproject.toml.

The bot, the game and the league files are written by hand, and start as copies of the last
release's. All else is made anew, so never run this for a version that has been released.
"""

import logging
import os
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from workers.environment import open_arena

ROOT = Path(__file__).parents[2]


def main():
    for name in [name for name in os.environ if name.startswith("ARENA_")]:
        del os.environ[name]
    os.environ |= {"ARENA_LOCAL_ONLY": "1", "GRPC_VERBOSITY": "NONE"}
    with TemporaryDirectory() as scratch:
        open_arena(Path(scratch, "data"), create=True)

        from tests.releases import making

        # One bot is meant to fail.
        logging.getLogger("arena.sdk").setLevel(logging.CRITICAL)

        version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
        making.keep(version, Path(scratch))


if __name__ == "__main__":
    main()
