"""What authors install: the site's own release and its plug-ins, which are on no package index."""

import json
from importlib.metadata import Distribution
from pathlib import Path

from django.conf import settings
from packaging.utils import canonicalize_name

from arena.games import GAMES
from arena.games.catalogue import OUR_PACKAGE


def plugin_packages() -> list[Distribution]:
    packages = {entry.dist.name: entry.dist for entry in GAMES.plugins.values() if entry.dist}
    return list(packages.values())


def wheel_of(package: str = OUR_PACKAGE) -> Path | None:
    if settings.WHEEL_DIR is None:
        return None
    found = settings.WHEEL_DIR.glob("*.whl")
    its = (file for file in found if _package_in(file) == canonicalize_name(package))
    return max(its, key=lambda wheel: wheel.stat().st_mtime, default=None)


def wheels() -> list[Path]:
    return list(filter(None, [wheel_of(), *(wheel_of(each.name) for each in plugin_packages())]))


def git_source(package: Distribution) -> str | None:
    """Where pip cloned it from, if it did. Pip keeps no password of that address."""
    origin = json.loads(package.read_text("direct_url.json") or "{}")
    if origin.get("vcs_info", {}).get("vcs") != "git" or origin["url"].startswith("file:"):
        return None
    folder = f"#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else ""
    return f"git+{origin['url']}@{origin['vcs_info']['commit_id']}{folder}"


def _package_in(wheel: Path) -> str:
    return canonicalize_name(wheel.name.partition("-")[0])
