"""The names that people give to leagues, bots and themselves."""

import unicodedata

from arena.errors import InputError
from arena.messages import Phrase
from arena.text import clean_line, name_key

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
