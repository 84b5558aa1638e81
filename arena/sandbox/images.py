"""Building the image of each runtime, unless the engine has it."""

import hashlib
import io
import logging
import re
import ssl
import tarfile
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import certifi
from docker.errors import ImageNotFound

from arena.errors import InputError
from arena.folders.runtimes import RUNTIMES
from arena.kit.files import STARTERS
from arena.kit.starters import write_starter
from arena.sandbox.engine import Engine, engine_failures
from arena.sandbox.library import library
from arena.text import clean_line, quoted, suggestion

logger = logging.getLogger(__name__)

Files = dict[str, bytes]

_SHIPPED = Path(__file__).with_name("runtimes")
_NAME = re.compile("[a-z][a-z0-9]{0,19}")


def find_images(engine: Engine, wanted: Sequence[str], extras: Path | None) -> dict[str, str]:
    """The id of each, by the runtime's name. If none is `wanted`, all are."""
    added = _added(extras) if extras else {}
    known = list(dict.fromkeys([*RUNTIMES, *added]))
    images = {}
    for name in wanted or known:
        if name not in known:
            raise InputError(f"there is no runtime {quoted(name)}: {suggestion(name, known)}")
        if name in RUNTIMES:
            images[name] = _image(engine, name, _read(_SHIPPED / name) | _FROM_US[name]())
        if name in added:
            images[name] = _image(engine, name, _read(added[name]), images.get(name, ""))
    return images


def _added(extras: Path) -> dict[str, Path]:
    folders = {file.parent.name: file.parent for file in sorted(extras.glob("*/Dockerfile"))}
    if not extras.is_dir():
        raise InputError(f"there is no folder {extras}: check ARENA_RUNNER_EXTRA_RUNTIMES")
    if (extras / "Dockerfile").exists():
        raise InputError(f"{extras}/Dockerfile names no runtime: move it to a folder of that name")
    for name in folders:
        if not _NAME.fullmatch(name):
            raise InputError(
                f"{quoted(name)} cannot name a runtime: use up to 20 small letters and digits"
            )
    return folders


def _read(folder: Path, under: str = "") -> Files:
    try:
        return {
            under + file.relative_to(folder).as_posix(): file.read_bytes()
            for file in sorted(folder.rglob("*"))
            if file.is_file()
        }
    except OSError as error:
        raise InputError(f"cannot read {error.filename} ({error.strerror}): allow it") from None


def _javascript_starter() -> Files:
    return {"package.json": (STARTERS / "javascript/package.json").read_bytes()}


def _cpp_starter() -> Files:
    with TemporaryDirectory() as scratch:
        write_starter(folder := Path(scratch, "my-bot"), "cpp")
        files = _read(folder, under="starter/")
    sources = ("Makefile", ".cc", ".h", ".proto")
    return {name: data for name, data in files.items() if name.endswith(sources)}


_FROM_US: dict[str, Callable[[], Files]] = {
    "python": library,
    "javascript": _javascript_starter,
    "cpp": _cpp_starter,
}


def _image(engine: Engine, name: str, files: Files, base: str = "") -> str:
    """Its tag is a hash of all that it is made from, so that a change makes a new one."""
    digest = hashlib.sha256(base.encode())
    for path, data in sorted(files.items()):
        digest.update(f"{path} {len(data)} ".encode() + data)
    tag = f"card-arena-runtime-{name}:{digest.hexdigest()[:16]}"
    with engine_failures():
        try:
            image = engine.inspect_image(tag)
        except ImageNotFound:
            logger.info("Building the runtime %s, which may take a few minutes", name)
            _build(engine, name, tag, {"certificates.crt": _certificates(), **files}, base)
            image = engine.inspect_image(tag)
    if volumes := image["Config"].get("Volumes"):
        raise InputError(
            f"the image of the runtime {name} has a volume at {next(iter(volumes))}, where a bot "
            "could fill the disk: start from an image with none"
        )
    return str(image["Id"])


def _certificates() -> bytes:
    """Those that this host trusts, for a network whose proxy or mirror has its own."""
    return Path(ssl.get_default_verify_paths().cafile or certifi.where()).read_bytes()


def _build(engine: Engine, name: str, tag: str, files: Files, base: str) -> None:
    context = io.BytesIO()
    with tarfile.open(fileobj=context, mode="w") as tar:
        for path, data in files.items():
            member = tarfile.TarInfo(path)
            member.size, member.mode = len(data), 0o755
            tar.addfile(member, io.BytesIO(data))
    context.seek(0)
    printed = ""
    for news in engine.build(
        fileobj=context,
        custom_context=True,
        tag=tag,
        buildargs={"BASE": base} if base else {},
        network_mode="host",
        rm=True,
        forcerm=True,
        decode=True,
    ):
        if "error" in news:
            logger.error("%s", printed)
            raise InputError(
                f"the runtime {name} did not build ({clean_line(news['error'], 300)}): check its "
                "Dockerfile and this host's network, or leave it out of ARENA_RUNNER_RUNTIMES"
            )
        printed = (printed + news.get("stream", ""))[-2000:]
