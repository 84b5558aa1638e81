"""The one kind of error that is shown to users as it is."""


class InputError(Exception):
    """Something that a user gave us is wrong. The message is one line: the cause, then the cure."""
