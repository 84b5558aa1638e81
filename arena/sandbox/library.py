"""What the Python runtime gets of this installation: our library, and the plug-ins.

They are copied as they are installed here, so that a clone, a wheel and an image all serve.
"""

from importlib.metadata import Distribution, PackageNotFoundError, distribution, version
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import arena
from arena.games import GAMES
from arena.games.catalogue import GROUP, OUR_PACKAGE

_UNUSED = ("site/arena/sandbox/", "site/arena/kit/")


def library() -> dict[str, bytes]:
    """`site` joins the runtime's packages, once pip has installed `plugins.txt`."""
    ours = _files(Path(arena.__file__).parent, "*.py")
    files = {name: data for name, data in ours.items() if not name.startswith(_UNUSED)}
    files |= _metadata(distribution(OUR_PACKAGE))
    needs: set[str] = set()
    for entry in GAMES.plugins.values():
        files |= _module(entry.module.partition(".")[0])
        if entry.dist:
            files |= _metadata(entry.dist)
            needs.update(_needs(entry.dist))
    return files | {"plugins.txt": "\n".join(sorted(needs)).encode()}


def _module(name: str) -> dict[str, bytes]:
    spec = find_spec(name)
    assert spec is not None
    if folders := spec.submodule_search_locations:
        return {path: data for folder in folders for path, data in _files(Path(folder)).items()}
    file = Path(str(spec.origin))
    return {f"site/{file.name}": file.read_bytes()}


def _files(folder: Path, pattern: str = "*") -> dict[str, bytes]:
    return {
        f"site/{file.relative_to(folder.parent).as_posix()}": file.read_bytes()
        for file in sorted(folder.rglob(pattern))
        if file.is_file() and "__pycache__" not in file.parts
    }


def _metadata(package: Distribution) -> dict[str, bytes]:
    """Just enough for its games to be found."""
    name = canonicalize_name(package.name).replace("-", "_")
    folder = f"site/{name}-{package.version}.dist-info"
    entries = (f"{each.name} = {each.value}\n" for each in package.entry_points.select(group=GROUP))
    heading = f"Metadata-Version: 2.1\nName: {package.name}\nVersion: {package.version}\n"
    return {
        f"{folder}/METADATA": heading.encode(),
        f"{folder}/entry_points.txt": f"[{GROUP}]\n{''.join(entries)}".encode(),
    }


def _needs(package: Distribution) -> list[str]:
    """Its own dependencies, at the versions that are installed here."""
    needs = []
    for need in map(Requirement, package.requires or ()):
        is_needed = need.marker is None or need.marker.evaluate({"extra": ""})
        if is_needed and canonicalize_name(need.name) != OUR_PACKAGE:
            try:
                needs.append(str(need) if need.url else f"{need.name}=={version(need.name)}")
            except PackageNotFoundError:
                needs.append(str(need))
    return needs
