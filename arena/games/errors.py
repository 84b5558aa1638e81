"""What cannot be read, and what can be read but not played."""

from arena.errors import InputError


class NotationError(InputError):
    """Text that is not a card, a move or a position."""


class IllegalMoveError(InputError):
    """A well-formed move that the rules forbid here."""
