"""What the views behind buttons have in common."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest, QueryDict

from arena.errors import InputError
from webui.phrasebook import translated


@contextmanager
def reporting(request: HttpRequest, success: str = "") -> Iterator[None]:
    """Show the outcome of the block on the next page."""
    try:
        yield
    except InputError as error:
        messages.error(request, translated(str(error)))
    else:
        if success:
            messages.success(request, success)


def number_in(fields: QueryDict, name: str) -> int | None:
    return as_number(fields.get(name, ""))


def as_number(text: str) -> int | None:
    text = text.strip()
    return int(text) if text.isdecimal() and len(text) < 18 else None
