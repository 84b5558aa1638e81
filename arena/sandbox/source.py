"""Reading the ZIP that a worker sends: its manifest, and its files as a tar."""

import tarfile
import time
from typing import IO
from zipfile import ZipFile

from arena.folders import manifest


def manifest_of(source: ZipFile) -> manifest.Manifest:
    """Raises `InputError`, for the bot's owners."""
    names = [name for name in source.namelist() if "/" not in name]
    data = None
    if found := next((name for name in names if name.lower() == manifest.FILE_NAME), None):
        with source.open(found) as file:
            data = file.read(manifest.MAX_BYTES + 1)
    return manifest.parse_manifest(data, names)


def inflated_size(source: ZipFile) -> int:
    return sum(each.file_size + tarfile.BLOCKSIZE for each in source.infolist())


def write_tar(source: ZipFile, target: IO[bytes]) -> None:
    # Older than all that a build makes, even if the engine's clock is a little behind ours.
    written_at = int(time.time()) - 24 * 3600
    with tarfile.open(fileobj=target, mode="w", format=tarfile.GNU_FORMAT, encoding="utf-8") as tar:
        for each in source.infolist():
            if not each.is_dir():
                member = tarfile.TarInfo(each.filename)
                member.size, member.mtime = each.file_size, written_at
                member.mode = 0o755 if each.external_attr >> 16 & 0o111 else 0o644
                with source.open(each) as file:
                    tar.addfile(member, file)
