"""Lists come a page at a time."""

from collections.abc import Callable
from typing import Annotated, Generic, TypeVar

from django.db.models import Model, QuerySet
from ninja import Field, Schema

MOST_ITEMS = 1000

Id = Annotated[int, Field(ge=0, lt=2**62)]
Item = TypeVar("Item")
M = TypeVar("M", bound=Model)


class Paging(Schema):
    limit: int = Field(100, ge=0, description=f"A page has at most {MOST_ITEMS} items.")
    offset: Id = 0


class Page(Schema, Generic[Item]):
    items: list[Item]
    count: int


def page_of(
    rows: QuerySet[M], paging: Paging, describe: Callable[[M], object], count: int | None = None
) -> dict[str, object]:
    """Give `count` where it is known, since counting takes longer as the site grows."""
    end = paging.offset + min(paging.limit, MOST_ITEMS)
    # Skipping over bare ids is far quicker than over joined rows.
    ids = list(rows.values_list("pk", flat=True)[paging.offset : end])
    items = [describe(row) for row in rows.filter(pk__in=ids)]
    return {"items": items, "count": rows.count() if count is None else count}
