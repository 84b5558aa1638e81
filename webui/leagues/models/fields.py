"""A column for what we tell people."""

from typing import Any

from django.db import models

from arena.messages import Message, from_json, to_json


class MessageField(models.JSONField):
    """Holds a `Message` with its code and parameters, or plain text, which stays as it is."""

    def get_prep_value(self, value: Any) -> Any:
        return super().get_prep_value(to_json(value) if isinstance(value, Message) else value)

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        return from_json(super().from_db_value(value, expression, connection))
