"""Finding the bot among the files that somebody gave to a gradebook."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from arena.errors import InputError
from arena.folders.archives import File, files_in_zip
from arena.folders.manifest import FILE_NAME
from arena.folders.packing import PYTHON_FILE, Packed, pack
from arena.messages import Phrase
from arena.text import quoted

BOTS_IN_A_ZIP = 10
"""All its files may come to so many times the most that one bot's may."""

_MOST_LOOSE = 50
_DOCUMENTS = {".pdf", ".doc", ".docx", ".odt", ".rtf", ".pptx", ".html", ".ipynb"}
_DOCUMENTS |= {".png", ".jpg", ".jpeg", ".mp4", ".mov"}
# Canvas numbers a file whose name its sender has used before.
_COPY_NUMBER = re.compile(r"(?:-\d{1,3}){1,2}(?=\.\w+$|$)")

_NO_CODE = Phrase("submission-no-code", "there is no code: only a text, a link or a document")
_SEVERAL_ZIPS = Phrase("submission-several-zips", "there are several ZIPs, and any may be the bot")
_TOO_MUCH = Phrase(
    "submissions-too-large",
    "unpacked, the submissions come to over %(megabytes)d MB: download a part of the class at a "
    "time",
)


class TooMuchError(InputError):
    """Of the whole ZIP, so it is not one sender's fault."""


class Code(NamedTuple):
    packed: Packed
    used: list[str]
    left_out: list[str]


class Unpacker:
    """Counts what it inflates, ZIPs within the ZIP included."""

    def __init__(self, files: list[File], megabytes: int) -> None:
        self._megabytes, self._spent = megabytes, 0
        self._spend(sum(file.size for file in files))

    def _spend(self, size: int) -> None:
        self._spent += size
        if self._spent > (most := BOTS_IN_A_ZIP * self._megabytes) * 10**6:
            raise TooMuchError(_TOO_MUCH(megabytes=most))

    def code_in(self, files: list[File], *, has_copy_numbers: bool) -> Code:
        code = [file for file in files if "/" in file.name or _suffix(file) not in _DOCUMENTS]
        named = _without_copy_numbers(code) if has_copy_numbers else code
        is_loose = any(_last_name(file) in (PYTHON_FILE, FILE_NAME) for file in named)
        zips = [] if is_loose else [file for file in code if _suffix(file) == ".zip"]
        if len(zips) > 1:
            raise InputError(_SEVERAL_ZIPS())
        if not code:
            raise InputError(_NO_CODE())
        packed = self._pack_zip(zips[0]) if zips else pack(_with_a_bot(named), self._megabytes)
        used = {file.name for file in zips or code}
        left_out = [quoted(file.name) for file in files if file.name not in used]
        return Code(packed, sorted(map(quoted, used)), left_out)

    def _pack_zip(self, file: File) -> Packed:
        with tempfile.TemporaryFile() as inner:
            inner.writelines(file.read())
            inner.flush()
            files = files_in_zip(inner)
            counted = [each._replace(read=partial(self._read, each)) for each in files]
            return pack(counted, self._megabytes)

    def _read(self, file: File) -> Iterator[bytes]:
        for piece in file.read():
            self._spend(len(piece))
            yield piece


def _last_name(file: File) -> str:
    return PurePosixPath(file.name).name.lower()


def _suffix(file: File) -> str:
    return PurePosixPath(file.name).suffix.lower()


def _with_a_bot(files: list[File]) -> list[File]:
    """The only Python file is the bot, whatever its name and whatever data lie beside it."""
    python = [file for file in files if _suffix(file) == ".py"]
    if len(python) != 1 or FILE_NAME in map(_last_name, files):
        return files
    name = str(PurePosixPath(python[0].name).with_name(PYTHON_FILE))
    return [file._replace(name=name) if file is python[0] else file for file in files]


def _without_copy_numbers(files: list[File]) -> list[File]:
    """`layer-1.json` keeps its number beside `layer-2.json`, or if the code names it so."""
    if len(files) > _MOST_LOOSE:
        return files
    bare = [_COPY_NUMBER.sub("", file.name, count=1) for file in files]
    uses = Counter(bare)
    code = b"".join(next(file.read(), b"") for file in files if _suffix(file) != ".zip")
    return [
        file if uses[name] > 1 or file.name.encode() in code else file._replace(name=name)
        for file, name in zip(files, bare, strict=True)
    ]
