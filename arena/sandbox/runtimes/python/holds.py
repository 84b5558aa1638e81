"""Run in the image: prints Python's version and the packages, one on each line."""

import platform
import sys
from importlib.metadata import distributions

_TOOLS = ("card-arena", "pip", "setuptools", "grpcio-health-checking", "grpcio-reflection")

packages = sorted(
    f"{each.name} {each.version}" for each in distributions() if each.name not in _TOOLS
)
sys.stdout.write("\n".join([f"Python {platform.python_version()}", "arena.sdk", *packages]))
