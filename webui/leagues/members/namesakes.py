"""Whether two spellings of a name can be one person's."""

import re
import unicodedata

from arena.text import name_key

# These letters have no accent for Unicode to take off.
_STROKES = str.maketrans("łđø\u0131", "ldoi", "'’")


def words(name: str) -> frozenset[str]:
    """In no order, and without their accents, which school systems often drop."""
    letters = unicodedata.normalize("NFKD", name_key(name).translate(_STROKES))
    plain = "".join(each for each in letters if not unicodedata.combining(each))
    return frozenset(re.findall(r"[^\W_]+", plain))


def agree(one: str, other: str) -> bool:
    """One may lack a middle name, or have initials. A shared surname is not enough."""
    ours, theirs = words(one), words(other)
    return bool(ours & theirs) and (_within(ours, theirs) or _within(theirs, ours))


def _within(some: frozenset[str], others: frozenset[str]) -> bool:
    initials = {word[0] for word in others - some if word[0].isalpha()}
    return some - others <= initials


def is_misread(stored: str, right: str) -> bool:
    """Whether `stored` may be what Windows-1252 made of `right` in another code page."""

    def is_western(text: str) -> bool:
        return text.encode("cp1252", "ignore").decode("cp1252") == text

    def outline(text: str) -> bytes:
        return text.encode("ascii", "replace")

    return outline(stored) == outline(right) and is_western(stored) and not is_western(right)
