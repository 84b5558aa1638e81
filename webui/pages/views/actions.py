"""What the views behind buttons have in common."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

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
