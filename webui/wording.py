"""Putting a message into the words of its reader's language."""

from django.utils.formats import number_format
from django.utils.translation import get_language, gettext, ngettext

from arena.messages import PHRASES, Message, filled


def translated(text: str) -> str:
    """Text with no code, such as an organiser's own or that of an old row, stays as it is."""
    phrase = PHRASES.get(text.code) if isinstance(text, Message) else None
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


def _spelt(value: str | float) -> str:
    return translated(value) if isinstance(value, str) else number_format(value)
