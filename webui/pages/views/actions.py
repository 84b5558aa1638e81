"""What the views behind buttons have in common."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from arena.errors import InputError
from webui.wording import translated


@contextmanager
def reporting(request: HttpRequest, success: str = "") -> Iterator[None]:
    """Show the outcome of the block on the next page."""
    try:
        yield
    except InputError as error:
        messages.error(request, translated(error.message))
    else:
        if success:
            messages.success(request, success)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django's own view would lose the message's code."""
    reason = translated(exception.args[0]) if exception.args else ""
    return render(request, "403.html", {"exception": reason}, status=403)
