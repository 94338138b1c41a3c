from typing import TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)


def by_id_within(rows: QuerySet[M], field: str, value: int | str) -> QuerySet[M]:
    """Those that have this value, in the order of their ids, read from the index on both.

    Asked plainly, PostgreSQL walks the whole table by id in the hope of an early find. A range
    keeps the field in the order that it must produce, and only the index has that order.
    """
    if connection.vendor != "postgresql":
        return rows.filter(**{field: value}).order_by("pk")
    return rows.filter(**{f"{field}__gte": value, f"{field}__lte": value}).order_by(field, "pk")
