"""Rows as JSON values that mean the same in either database, for the schema of any release."""

import base64
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeAlias

from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS, connection, connections, models, transaction
from django.db.migrations.loader import MigrationLoader

Migration = tuple[str, str]
Column: TypeAlias = "models.Field[Any, Any]"
Convert = Callable[[Any], Any]

_ROWS_AT_ONCE = 200  # A log may have 64 KB.
_PLAIN = (
    models.BooleanField,
    models.CharField,
    models.FloatField,
    models.IntegerField,
    models.TextField,
)


class UnknownMigrationError(Exception):
    pass


def migration_loader() -> MigrationLoader:
    """Of the files alone. A squashed migration does not hide those that a backup may name."""
    return MigrationLoader(None, replace_migrations=False)


def originals(loader: MigrationLoader, applied: Collection[Migration]) -> list[Migration]:
    """Those of `applied` that are no squash of others."""
    if not set(applied) <= loader.disk_migrations.keys():
        raise UnknownMigrationError
    return sorted(key for key in applied if not loader.disk_migrations[key].replaces)


def schema_after(applied: Collection[Migration]) -> Apps:
    """The models as they were when just these migrations had been applied."""
    loader = migration_loader()
    return loader.project_state(originals(loader, applied)).apps


def stored_models(schema: Apps) -> dict[str, type[models.Model]]:
    return {
        model._meta.label_lower: model
        for model in schema.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def columns_of(model: type[models.Model]) -> dict[str, Column]:
    fields = model._meta.local_concrete_fields
    return {field.column: field for field in fields if not field.generated}


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query in the block sees the same moment, and no writer waits for it."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            allow_long_transaction()
            yield
        return
    # `atomic` would take the write lock, which is what the site's own transactions need.
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.rollback()


def allow_long_transaction() -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            cursor.execute("SET LOCAL statement_timeout = 0")


def read_rows(model: type[models.Model]) -> Iterator[list[Any]]:
    fields = list(columns_of(model).values())
    rows = model._base_manager.order_by("pk").values_list(*(field.attname for field in fields))
    return _converted(rows.iterator(_rows_at_once(model)), [_encoder(field) for field in fields])


def insert_rows(model: type[models.Model], columns: list[str], rows: Iterable[list[Any]]) -> None:
    """As they are: saving a model would give its `auto_now_add` fields today's date."""
    fields, quote = columns_of(model), connection.ops.quote_name
    values = _converted(rows, [_decoder(fields[column]) for column in columns])
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in values:
                    copy.write_row(row)
        else:
            places = ", ".join(["%s"] * len(columns))
            # Given an iterator, Django's cursor would keep every row that it has seen.
            while batch := list(islice(values, _rows_at_once(model))):
                cursor.executemany(f"INSERT INTO {target} VALUES ({places})", batch)


def _rows_at_once(model: type[models.Model]) -> int:
    """A file of a draft may have megabytes."""
    return 8 if model._meta.label_lower == "tournaments.draftfile" else _ROWS_AT_ONCE


def _converted(rows: Iterable[Any], converters: list[Convert | None]) -> Iterator[list[Any]]:
    needed = [(index, convert) for index, convert in enumerate(converters) if convert]
    for row in map(list, rows):
        for index, convert in needed:
            if row[index] is not None:
                row[index] = convert(row[index])
        yield row


def _encoder(field: Column) -> Convert | None:
    field = _underlying(field)
    if isinstance(field, (*_PLAIN, models.JSONField)):
        return None
    if isinstance(field, models.BinaryField):
        return lambda value: base64.b64encode(value).decode()
    return str


def _decoder(field: Column) -> Convert | None:
    field, database = _underlying(field), connections[DEFAULT_DB_ALIAS]
    if isinstance(field, _PLAIN):
        return None
    return lambda value: field.get_db_prep_save(field.to_python(value), database)


def _underlying(field: Column) -> Column:
    return _underlying(field.target_field) if isinstance(field, models.ForeignKey) else field
