"""Quicker ways to run the few queries that every result needs.

Django takes about a millisecond to build and compile a query, which is more than the database takes
to run it. So does PostgreSQL to plan one. Use these only where `benchmarks/many_workers.py` shows
that cost.
"""

import copy
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.sql import DeleteQuery, UpdateQuery

M = TypeVar("M", bound=Model)

_ROWS_IN_AN_INSERT = 500


class Blank(Expression):
    """Stands for a value that is given, under this name, each time a compiled query runs."""

    def __init__(self, name: str, field: "Field[Any, Any]") -> None:
        super().__init__(field)
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def blanks(model: type[Model], *names: str) -> dict[str, Blank]:
    """For `filter` or `update`: each of these fields takes the value of its own name."""
    meta: Any = model._meta
    return {name: Blank(name, meta.pk if name == "pk" else meta.get_field(name)) for name in names}


@contextmanager
def _planned_once() -> Iterator[Any]:
    """Gives the connection. The site's backend for PostgreSQL prepares the queries of the block."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    database.binds_on_server = True
    try:
        yield database
    finally:
        database.binds_on_server = False


class _Compiled:
    def __init__(self, query: Any) -> None:
        self._compiler = query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = self._compiler.as_sql()

    def _filled(self, values: dict[str, object]) -> tuple[str, list[Any]]:
        return self._sql, [
            each.output_field.get_db_prep_save(values[each.name], connection)
            if isinstance(each, Blank)
            else each
            for each in self._parameters
        ]


class Select(_Compiled, Generic[M]):
    """A queryset of model instances, with blanks."""

    def __init__(self, rows: QuerySet[M]) -> None:
        super().__init__(rows.query)
        self._rows = rows

    def first(self, **values: object) -> M | None:
        # Django reads the answer as usual, with a compiler that has its work done.
        compiler, query = copy.copy(self._compiler), copy.copy(self._rows.query)
        compiler.as_sql = lambda: self._filled(values)
        vars(query)["get_compiler"] = lambda **_: compiler
        with _planned_once() as compiler.connection:
            found: list[M] = list(QuerySet(self._rows.model, query))
        return found[0] if found else None


class Change(_Compiled):
    """An update of rows of one table, with blanks. With no changes it deletes, with no cascade."""

    def __init__(self, rows: QuerySet[Any], **changes: object) -> None:
        query: Any = rows.query.chain(UpdateQuery if changes else DeleteQuery)
        if changes:
            query.add_update_values(changes)
        super().__init__(query)

    def run(self, **values: object) -> int:
        """Returns the number of rows."""
        with _planned_once() as database, database.cursor() as cursor:
            cursor.execute(*self._filled(values))
            return int(cursor.rowcount)


def insert(rows: Sequence[Model], on_conflict: str = "") -> None:
    """As `bulk_create`."""
    for start in range(0, len(rows), _ROWS_IN_AN_INSERT):
        _insert(rows[start : start + _ROWS_IN_AN_INSERT], on_conflict)


def _insert(rows: Sequence[Model], on_conflict: str) -> None:
    start, fields = _insert_of(type(rows[0]))
    database = connections[DEFAULT_DB_ALIAS]
    values = [
        field.get_db_prep_save(field.pre_save(row, True), database)
        for row in rows
        for field in fields
    ]
    places = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(rows))
    auto = rows[0]._meta.auto_field
    returning = f"RETURNING {auto.column}" if auto else ""
    with _planned_once(), database.cursor() as cursor:
        cursor.execute(f"{start} VALUES {places} {on_conflict} {returning}", values)
        for row, (pk,) in zip(rows, sorted(cursor.fetchall()) if auto else (), strict=bool(auto)):
            row.pk = pk


def for_each_row(statement: str, model: type[Model], rows: Iterable[Sequence[object]]) -> None:
    """`statement` has `{table}` for the model's table, and `%s` for each value of a row."""
    if listed := list(rows):
        table = connection.ops.quote_name(model._meta.db_table)
        with connection.cursor() as cursor:
            cursor.executemany(statement.format(table=table), listed)  # type: ignore[arg-type]


@cache
def _insert_of(model: type[Model]) -> tuple[str, list[Any]]:
    meta: Any = model._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    quoted = connection.ops.quote_name
    columns = ", ".join(quoted(field.column) for field in fields)
    return f"INSERT INTO {quoted(meta.db_table)} ({columns})", fields
