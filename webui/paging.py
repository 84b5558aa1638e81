"""Long lists a page at a time. Pages go by key, so none costs more than the first."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest

Row = TypeVar("Row", bound=Model)

DEFAULT_SIZE, MAX_SIZE = 100, 500


@dataclass(frozen=True)
class Page(Generic[Row]):
    items: list[Row]
    next: str | None
    """The path and query of the next page."""


def page_of(
    request: HttpRequest, rows: QuerySet[Row], order: str, after: int | None, size: int
) -> Page[Row]:
    """`order` is a unique integer field, with a minus sign for the greatest first."""
    field = order.lstrip("-")
    if after is not None:
        rows = rows.filter(**{f"{field}__{'lt' if order != field else 'gt'}": after})
    items = list(rows.order_by(order)[: size + 1])
    if len(items) <= size:
        return Page(items, None)
    query = request.GET.copy()
    query["after"] = str(getattr(items[size - 1], field))
    return Page(items[:size], f"{request.path}?{query.urlencode()}")
