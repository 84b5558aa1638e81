"""A child's standard input as a lifeline: a pipe that closes when its parent ends."""

import os


def take_standard_input() -> int:
    """Gives a descriptor to wait on, and leaves an empty standard input in its place.

    On Windows, loading NumPy or starting a child hangs while a thread reads a piped standard input.
    """
    lifeline = os.dup(0)
    with open(os.devnull, "rb") as empty:  # noqa: PTH123 - it is no path on Windows
        os.dup2(empty.fileno(), 0)
    return lifeline
