"""What we tell people: an English sentence that keeps its code and its parameters beside it.

So it can be stored now, and put into the words of any language when somebody reads it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

Value: TypeAlias = "str | int | float | Sequence[Value]"
"""A parameter. Text may be a `Message` itself, and a sequence is listed with commas."""

PHRASES: dict[str, "Phrase"] = {}
"""By code, once the module that defines each has been imported."""


@dataclass(frozen=True)
class Phrase:
    """A sentence with gaps. Its code and their names are stored, so they never change."""

    code: str
    text: str
    plural: str = ""
    """The text for when the gap `count` is not 1."""

    def __post_init__(self) -> None:
        if PHRASES.setdefault(self.code, self) != self:
            raise ValueError(f"two phrases have the code {self.code}")

    def __call__(self, /, **params: Value) -> "Message":
        text = self.plural if self.plural and params["count"] != 1 else self.text
        return Message(filled(text, params), self.code, params)


class Message(str):
    """Wherever it is used as text, it is its English sentence."""

    code: str
    params: Mapping[str, Value]

    def __new__(cls, english: str, code: str = "", params: Mapping[str, Value] = {}) -> Self:
        message = super().__new__(cls, english)
        message.code, message.params = code, params
        return message


def filled(
    text: str, params: Mapping[str, Value], spell: Callable[[str | float], str] = str
) -> str:
    """`text` with its gaps filled. `spell` puts each text or fraction into words."""

    def spelt(value: Value) -> str | int:
        if isinstance(value, str | float):
            return spell(value)
        return value if isinstance(value, int) else ", ".join(str(spelt(each)) for each in value)

    return text % {name: spelt(value) for name, value in params.items()}


def to_json(value: Value) -> Any:
    """Each message becomes an object with its `text`, `code` and `params`."""
    if isinstance(value, Message):
        params = {name: to_json(each) for name, each in value.params.items()}
        return {"text": str(value), "code": value.code, "params": params}
    return value if isinstance(value, str | int | float) else list(map(to_json, value))


def from_json(stored: Any) -> Any:
    if isinstance(stored, dict):
        params = {name: from_json(each) for name, each in stored["params"].items()}
        return Message(stored["text"], stored["code"], params)
    return list(map(from_json, stored)) if isinstance(stored, list) else stored
