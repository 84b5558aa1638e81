"""The names that people give to leagues, bots and themselves."""

import unicodedata

from arena.errors import InputError
from arena.messages import Phrase
from arena.text import clean_line

_EMPTY = Phrase("name-empty", "the name is empty: give it at least one visible character")
_TOO_LONG = Phrase("name-too-long", "the name is too long: keep it to %(longest)s characters")


def tidy_name(text: str, longest: int) -> str:
    """Any characters will do, as long as something shows."""
    name = unicodedata.normalize("NFC", clean_line(text, 8 * longest))
    if not name_key(name):
        raise InputError(_EMPTY())
    if len(name) > longest:
        raise InputError(_TOO_LONG(longest=longest))
    return name


def name_key(name: str) -> str:
    """Equal for names that a reader would take for the same."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(c for c in plain if unicodedata.category(c) != "Cf").split())
