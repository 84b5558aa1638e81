"""What the names in a gradebook's "download all submissions" ZIP say of who sent what, and when."""

import os
import re
import unicodedata
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import PurePosixPath
from typing import NamedTuple

from arena.folders.archives import File
from arena.text import clean_line

_LONGEST_PART = 300
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"

# Essay_jdoe_attempt_2027-01-31-23-51-33_bot.py, and a receipt that ends in -33.txt.
_BLACKBOARD = re.compile(
    r"(?P<who>.+?)_[^\W\d_]+_(?P<when>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
_RECEIPT_NAME = re.compile(r"[^:\n]{1,30}: (?P<name>[^\n]{1,200}?)(?: \((?P<user>[^()\n]+)\))?\n")
_RECEIPT_FILE = re.compile(r"Original filename: ([^\n]{1,300})\n\s{0,9}Filename: ([^\n]{1,600})")
# Jo Doe_123_assignsubmission_file/bot.py, or ..._file_bot.py without folders.
_MOODLE = re.compile(r"(?P<who>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
# 552598-293497 - Jo Doe - May 8, 2027 1123 PM - bot.py, or the same as a folder.
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<who>.+?) - (?P<when>(?:(?! - ).)*\b20\d\d\b(?:(?! - ).)*)"
    r"(?: - (?P<file>.+))?"
)
_BRIGHTSPACE_TIME = re.compile(
    r"(?:(?P<day_first>\d\d?) )?(?P<month>[a-z]{3})[a-z]*\.?(?: (?P<day>\d\d?))?,? (?P<year>\d{4})"
    r" (?P<hour>\d\d?)[:_]?(?P<minute>\d\d)(?: (?P<half>[ap])m)?"
)
# doejo_LATE_4101_88123_bot-1.py, and doejo_4101_text.html.
_CANVAS = re.compile(
    r"(?P<who>\w*?)(?P<late>_LATE|_late)?_(?P<id>\d+)_(?:\d+_|(?=(?:text|link)\.html$))(?P<file>.+)"
)


class Sender(NamedTuple):
    """All that a ZIP says of a person or a group."""

    system: str
    name: str
    key: str
    """Canvas's id, Moodle's participant number, Blackboard's username or Brightspace's own id."""

    def __str__(self) -> str:
        both = self.name and self.key and self.name != self.key
        return clean_line(f"{self.name} ({self.key})" if both else self.name or self.key, 400)


@dataclass
class Attempt:
    when: datetime | None = None
    """On the gradebook's clock, so good only for putting attempts in order."""
    is_late: bool = False
    files: list[File] = field(default_factory=list)
    """Under the names that their sender gave them."""


class Sorted(NamedTuple):
    attempts: dict[Sender, list[Attempt]]
    strays: list[str]
    """The files whose names say nothing of a sender."""


def sort_by_sender(files: list[File]) -> Sorted:
    found, strays = [], []
    for file in files:
        parts = PurePosixPath(unicodedata.normalize("NFC", file.name).replace("\\", "/")).parts
        if not parts or "__MACOSX" in parts or parts[-1] in (".DS_Store", "Thumbs.db"):
            continue
        if named := _named(file, parts):
            found.append(named)
        elif parts[-1] != "index.html":
            strays.append(clean_line(file.name, 400))
    receipts = _Receipts([each for each in found if each.system == "blackboard"])
    attempts: dict[Sender, dict[str, Attempt]] = defaultdict(dict)
    for system, fields, file in found:
        when = fields.get("when", "")
        if system == "blackboard":
            sender, file = receipts.sender(fields["who"]), receipts.renamed(fields, file)
        else:
            sender = Sender(system, fields["who"], fields["id"])
        attempt = attempts[sender].setdefault(when, Attempt(_time(when), bool(fields.get("late"))))
        attempt.files += [file] * bool(file.name)
    return Sorted({sender: list(each.values()) for sender, each in attempts.items()}, strays)


class _Named(NamedTuple):
    system: str
    fields: dict[str, str]
    file: File


def _named(file: File, parts: tuple[str, ...]) -> _Named | None:
    """A ZIP that was unpacked and made again has a folder or two above the gradebook's names."""
    patterns = {
        "moodle": _MOODLE,
        "brightspace": _BRIGHTSPACE,
        "blackboard": _BLACKBOARD,
        "canvas": _CANVAS,
    }
    for depth, part in enumerate(parts[:3]):
        for system, pattern in patterns.items():
            has_folders = system in ("moodle", "brightspace")
            if len(part) > _LONGEST_PART or not (has_folders or depth == len(parts) - 1):
                continue
            if match := pattern.fullmatch(part):
                fields = match.groupdict("") | {"whole": part}
                name = "/".join(filter(None, (fields["file"], *parts[depth + 1 :])))
                return _Named(system, fields, file._replace(name=name))
    return None


class _Receipts:
    """Blackboard joins a title to a username with _, which both may hold. Its receipts say more."""

    def __init__(self, found: list[_Named]) -> None:
        self._senders: dict[str, Sender] = {}
        self._originals: dict[str, str] = {}
        whos = sorted({each.fields["who"] for each in found})
        self._title = os.path.commonprefix(whos).rpartition("_")[0]  # noqa: RUF071 - no paths
        for _, fields, file in found:
            if not file.name:
                text = next(file.read(), b"")[: 2**15].decode(errors="replace").replace("\r", "")
                self._read(fields["who"], text)

    def _read(self, who: str, text: str) -> None:
        self._originals |= {stored: given for given, stored in _RECEIPT_FILE.findall(text)}
        if head := _RECEIPT_NAME.match(text):
            key = head["user"] or head["name"]
            if who.endswith(f"_{key}"):
                self._senders[who] = Sender("blackboard", head["name"], key)

    def sender(self, who: str) -> Sender:
        rest = who.removeprefix(f"{self._title}_")
        return self._senders.get(who) or Sender("blackboard", rest, rest)

    def renamed(self, fields: dict[str, str], file: File) -> File:
        return file._replace(name=file.name and self._originals.get(fields["whole"], file.name))


def _time(text: str) -> datetime | None:
    with suppress(ValueError):
        if found := _BRIGHTSPACE_TIME.fullmatch(" ".join(text.lower().split())):
            hour = int(found["hour"])
            hour = hour % 12 + 12 * (found["half"] == "p") if found["half"] else hour
            month = _MONTHS.split().index(found["month"]) + 1
            day = int(found["day"] or found["day_first"] or 0)
            return datetime(int(found["year"]), month, day, hour, int(found["minute"]), tzinfo=UTC)
        return datetime.strptime(text, "%Y-%m-%d-%H-%M-%S").replace(tzinfo=UTC)
    return None
