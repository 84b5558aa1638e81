"""Putting a message into the words of its reader's language, or into JSON for a program."""

from functools import cache
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import get_language, gettext, ngettext

from arena.games import GAMES
from arena.messages import PHRASES, Message, Phrase, filled, to_json
from arena.text import clean_line
from arena.wire.codec.families import codec_for


def translated(text: str) -> str:
    """Text with no code, such as an organiser's own or that of an old row, stays as it is."""
    phrase = _phrases().get(text.code) if isinstance(text, Message) else None
    if phrase is None or (get_language() or "en").startswith("en"):
        return str(text)
    assert isinstance(text, Message)
    try:
        if phrase.plural:
            words = ngettext(phrase.text, phrase.plural, text.params["count"])  # type: ignore[arg-type]
        else:
            words = gettext(phrase.text)
        return filled(words, text.params, _spelt)
    except (KeyError, TypeError, ValueError):
        # A log can come from anywhere, and its parameters may not be this phrase's.
        return str(text)


@cache
def _phrases() -> dict[str, Phrase]:
    """A family's modules, and so its phrases, are not imported until they are asked for."""
    for game in GAMES.values():
        codec_for(game)
    return PHRASES


def error_json(text: str) -> dict[str, Any]:
    """An error of the API. Programs match `detail`, so it is English whoever asks."""
    coded = to_json(text if isinstance(text, Message) else Message(text))
    return {"detail": clean_line(text, 2000), "code": coded["code"], "params": coded["params"]}


def _spelt(value: str | float) -> str:
    return translated(value) if isinstance(value, str) else number_format(value)
