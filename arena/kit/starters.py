"""Writing a new bot's project."""

import re
import unicodedata
from pathlib import Path

from arena.errors import InputError
from arena.folders.runtimes import ALIASES
from arena.kit.files import STARTERS, proto_files
from arena.text import quoted, suggestion

LANGUAGES = {"python": "bot.py", "javascript": "bot.js", "cpp": "bot.cc", "cpp-lines": "bot.cc"}
"""Each with the file that its author edits."""

_PLACEHOLDER = "my-bot"
_ON_GRPC = ("javascript", "cpp")
_NOT_FOR_BOTS = ("gateway.proto", "log.proto")


def write_starter(folder: Path, language: str) -> Path:
    """Returns the file to edit. Nothing that exists is written over."""
    language = ALIASES.get(language.lower(), language.lower())
    if language not in LANGUAGES:
        cure = suggestion(language, LANGUAGES)
        raise InputError(f"there is no starter in {quoted(language)}: {cure}")
    try:
        files = _files(language, _name_for(folder))
        if taken := next((name for name in files if (folder / name).exists()), None):
            raise InputError(f"{folder / taken} exists already: name a new folder")
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise InputError(f"cannot write in {folder} ({error.strerror}): name another") from None
    return folder / LANGUAGES[language]


def _name_for(folder: Path) -> str:
    """One that is safe in each language's strings, and as the tag of an image."""
    plain = unicodedata.normalize("NFKD", folder.resolve().name).encode("ascii", "ignore")
    words = re.findall(r"[a-z0-9]+", plain.decode().lower())
    return "-".join(words)[:60].rstrip("-") or _PLACEHOLDER


def _files(language: str, name: str) -> dict[str, bytes]:
    files = {
        file.name: file.read_bytes().replace(_PLACEHOLDER.encode(), name.encode())
        for file in sorted((STARTERS / language).iterdir())
        if file.is_file()
    }
    if language in _ON_GRPC:
        protocol = proto_files().items()
        files |= {
            f"proto/{path}": text for path, text in protocol if not path.endswith(_NOT_FOR_BOTS)
        }
    return files
