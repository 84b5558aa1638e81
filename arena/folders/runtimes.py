"""The runtimes that we know, and the commands that `bot.toml` may leave out for each."""

from collections.abc import Collection
from typing import NamedTuple

RUNTIMES = ("python", "javascript", "cpp")
ALIASES = {"py": "python", "js": "javascript", "node": "javascript", "c++": "cpp"}

_CPP_ENDINGS = (".cc", ".cpp")


class Defaults(NamedTuple):
    build: str = ""
    run: str = ""
    """Empty if the folder lacks `needs`."""
    needs: str = ""


def defaults_for(runtime: str, names: Collection[str]) -> Defaults:
    """`names` are those of the files at the top of the folder."""
    if runtime == "python":
        return Defaults(run="python bot.py" if "bot.py" in names else "", needs="bot.py")
    if runtime == "javascript":
        return Defaults(run="node bot.js" if "bot.js" in names else "", needs="bot.js")
    if runtime == "cpp":
        sources = [f"*{end}" for end in _CPP_ENDINGS if any(name.endswith(end) for name in names)]
        if sources:
            return Defaults(f"g++ -std=c++17 -O2 -o build/bot {' '.join(sources)}", "build/bot")
        return Defaults(needs=".cc or .cpp file")
    return Defaults()
