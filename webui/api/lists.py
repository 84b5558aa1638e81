"""The one shape that every list has."""

from collections.abc import Callable
from typing import Generic, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest
from pydantic import BaseModel, Field

from webui.addresses import absolute
from webui.paging import DEFAULT_SIZE, MAX_SIZE, Row, page_of

Item = TypeVar("Item", bound=BaseModel)


class Listing(BaseModel, Generic[Item]):
    items: list[Item]
    next: str | None = Field(description="The URL of the next page, if there is one.")


class Paging(BaseModel):
    after: int | None = Field(None, description="Taken from `next`.")
    limit: int = Field(DEFAULT_SIZE, ge=1, le=MAX_SIZE)

    def listing(
        self, request: HttpRequest, rows: QuerySet[Row], order: str, convert: Callable[[Row], Item]
    ) -> dict[str, object]:
        page = page_of(request, rows, order, self.after, self.limit)
        return {
            "items": [convert(row) for row in page.items],
            "next": page.next and absolute(request, page.next),
        }
