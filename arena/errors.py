"""The one kind of error that is shown to users as it is."""


class InputError(Exception):
    """Something that a user gave us is wrong. The message is one line: the cause, then the cure."""

    @property
    def message(self) -> str:
        """Unlike `str(error)`, this keeps the code of an `arena.messages.Message`."""
        message: str = self.args[0]
        return message
