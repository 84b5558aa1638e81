"""Writing a new project: a bot, or a game."""

import re
import unicodedata
from pathlib import Path

from arena.errors import InputError
from arena.folders.runtimes import ALIASES
from arena.games import GAMES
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
    _write(folder, _files(language, _name_for(folder, _PLACEHOLDER)))
    return folder / LANGUAGES[language]


def write_game(folder: Path) -> tuple[str, Path]:
    """A plug-in. Returns its game's id, and the file to edit."""
    game_id = _name_for(folder, "my-game")[:30].rstrip("-")
    game_id = game_id if game_id[0].isalpha() else f"game-{game_id}"
    if game_id in GAMES:
        raise InputError(f"there is a game {game_id} already: give the folder another name")
    names = {
        "my-game": game_id,
        "my_game": game_id.replace("-", "_"),
        "My game": game_id.replace("-", " ").capitalize(),
    }

    def renamed(text: str) -> str:
        return re.sub("|".join(names), lambda found: names[found[0]], text)

    template = STARTERS / "game"
    sources = [file for kind in ("*.py", "*.toml", "*.md") for file in template.rglob(kind)]
    files = {
        renamed(file.relative_to(template).as_posix()): renamed(file.read_text("utf-8")).encode()
        for file in sorted(sources)
    }
    _write(folder, files)
    return game_id, folder / renamed("src/arena_my_game/__init__.py")


def _write(folder: Path, files: dict[str, bytes]) -> None:
    try:
        if taken := next((name for name in files if (folder / name).exists()), None):
            raise InputError(f"{folder / taken} exists already: name a new folder")
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise InputError(f"cannot write in {folder} ({error.strerror}): name another") from None


def _name_for(folder: Path, otherwise: str) -> str:
    """One that is safe in each language's strings, and as the tag of an image."""
    plain = unicodedata.normalize("NFKD", folder.resolve().name).encode("ascii", "ignore")
    words = re.findall(r"[a-z0-9]+", plain.decode().lower())
    return "-".join(words)[:60].rstrip("-") or otherwise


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
