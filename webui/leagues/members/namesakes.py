"""Whether two spellings of a name can be one person's."""

import re
import unicodedata

from arena.text import name_key


def words(name: str) -> frozenset[str]:
    """In no order, and without their accents, which school systems often drop."""
    letters = unicodedata.normalize("NFKD", re.sub("['’]", "", name_key(name)))
    plain = "".join(each for each in letters if not unicodedata.combining(each))
    return frozenset(re.findall(r"[^\W_]+", plain))


def agree(one: str, other: str) -> bool:
    """One may lack a middle name, or have initials. A shared surname is not enough."""
    ours, theirs = words(one), words(other)
    return bool(ours & theirs) and (_within(ours, theirs) or _within(theirs, ours))


def _within(some: frozenset[str], others: frozenset[str]) -> bool:
    initials = {word[0] for word in others - some if word[0].isalpha()}
    return some - others <= initials


def differ_only_beyond_ascii(one: str, other: str) -> bool:
    """As a name does from itself when it was read in the wrong code page, or lost an accent."""
    return len(one) == len(other) and all(
        a == b or not (a.isascii() and b.isascii()) for a, b in zip(one, other, strict=True)
    )


def is_misread(stored: str, right: str) -> bool:
    """Whether `stored` is what Windows-1252 made of `right` in another code page."""

    def is_western(text: str) -> bool:
        return text.encode("cp1252", "ignore").decode("cp1252") == text

    return (
        differ_only_beyond_ascii(stored, right)
        and is_western(stored)
        and not (stored.isascii() or is_western(right))
    )
