"""The placeholders in a sentence.

The browser puts in the names, as text. So no name is ever parsed, or sent a thousand times.
"""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from arena.games.cards import Card


def player(seat: int) -> str:
    return f"{{{seat}}}"


def card(shown: Card) -> str:
    return f"{{{shown}}}"


def secret_card(hidden: Card, seat: int) -> str:
    """Through any other seat's eyes it reads "a card"."""
    return f"{{{hidden}@{seat}}}"


def number(points: int) -> str:
    return str(points).replace("-", "−")


def listed(items: Iterable[str]) -> str:
    """`a`, `a and b`, `a, b and c`."""
    *others, last = items
    if not others:
        return last
    return _("%(others)s and %(last)s") % {"others": ", ".join(others), "last": last}
