"""Whole numbers in a query or a form, where anything may have been typed."""

from django.http import QueryDict


def number_in(fields: QueryDict, name: str) -> int | None:
    return as_number(fields.get(name, ""))


def as_number(text: str) -> int | None:
    text = text.strip()
    return int(text) if text.isdecimal() and len(text) < 18 else None
