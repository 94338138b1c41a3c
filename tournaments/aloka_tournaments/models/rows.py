"""Writes many rows with one statement. Django's `bulk_update` takes ten times as long."""

from collections.abc import Iterable, Sequence

from django.db import connection
from django.db.models import Model


def for_each_row(statement: str, model: type[Model], rows: Iterable[Sequence[object]]) -> None:
    """`statement` has `{table}` for the model's table, and `%s` for each value of a row."""
    if listed := list(rows):
        table = connection.ops.quote_name(model._meta.db_table)
        with connection.cursor() as cursor:
            cursor.executemany(statement.format(table=table), listed)  # type: ignore[arg-type]
