"""Handling text that other people wrote."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

from arena.messages import Message, Phrase

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
# Control characters, lone surrogates and the marks that reorder what follows them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")

_CUT = "[...]"

_NEAREST = Phrase("did-you-mean", 'did you mean "%(word)s"?')
_CHOICES = Phrase("choose-from", "choose from %(words)s")


def clean(text: str, max_bytes: int) -> str:
    """`text` made safe for a database and a terminal, and cut to `max_bytes` of UTF-8."""
    printable = _UNPRINTABLE.sub("", _COLOUR_CODE.sub("", text[: 2 * max_bytes]))
    return printable.encode()[:max_bytes].decode(errors="ignore")


def cut(text: str, max_bytes: int) -> str:
    """As `clean`, with a mark at the end if anything was cut off."""
    kept = clean(text, max_bytes + len(_CUT))
    is_whole = len(kept.encode()) <= max_bytes and len(text) <= 2 * max_bytes
    return kept if is_whole else clean(kept, max_bytes - len(_CUT)) + _CUT


def clean_line(text: str, max_bytes: int) -> str:
    """As `clean`, on a single line."""
    return " ".join(clean(text, max_bytes).split())


def name_key(name: str) -> str:
    """Equal for names that a reader would take for the same."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(c for c in plain if unicodedata.category(c) != "Cf").split())


def quoted(text: str) -> str:
    """A short quotation of `text` for an error message."""
    line = clean_line(text, 200)
    return f'"{line}"' if len(line) <= 60 else f'"{line[:60]}..."'


def suggestion(word: str, known: Iterable[str]) -> Message:
    """The cure for a misspelt `word`: the nearest right one, or else all of them."""
    choices = list(known)
    nearest = difflib.get_close_matches(word.lower()[:100], choices, n=1)
    return _NEAREST(word=nearest[0]) if nearest else _CHOICES(words=choices)


def counted(number: int, noun: str) -> str:
    """`1 game`, `2 games`, `3 matches`."""
    ending = "" if number == 1 else "es" if noun.endswith("ch") else "s"
    return f"{number:,} {noun}{ending}"
