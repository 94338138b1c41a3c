"""Keeps no state in a pooler's session, since it may give each transaction another one."""

from typing import Any

from django.db import Error as DatabaseError
from django.db.backends.postgresql import base, operations
from django.db.backends.utils import CursorWrapper

IDLE_SECONDS = 15
"""A process that freezes in a transaction must not hold its locks for ever."""

_IDLE_LIMIT = "idle_in_transaction_session_timeout"
_RUNS_BEFORE_PREPARING = 2


class _Operations(operations.DatabaseOperations):
    def last_executed_query(self, cursor: Any, sql: Any, params: Any) -> Any:
        """For Django's log of queries: psycopg does not keep the text of a prepared one."""
        return super().last_executed_query(cursor, sql, params) or sql


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = _Operations
    binds_on_server = False
    """`aloka_tournaments.models.rows` sets it for the length of each of its queries."""

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        # A pooler makes up the number of the server's process.
        (server,) = connection.execute("SELECT pg_backend_pid()").fetchone()
        connection.rollback()
        if server == connection.info.backend_pid and connection.prepare_threshold is None:
            connection.prepare_threshold = _RUNS_BEFORE_PREPARING
        return connection

    def create_cursor(self, name: str | None = None) -> Any:
        """psycopg prepares only the queries whose values it sends apart."""
        if self.binds_on_server:
            return base.ServerBindingCursor(self.connection)  # type: ignore[attr-defined]
        return super().create_cursor(name)

    def _set_autocommit(self, autocommit: bool) -> None:
        """Django turns it off to begin a transaction."""
        super()._set_autocommit(autocommit)  # type: ignore[misc]
        if autocommit or _IDLE_LIMIT in str(self.settings_dict["OPTIONS"].get("options")):
            return
        try:
            with self.wrap_database_errors:
                # PgBouncer refuses this as an option of the connection.
                self.connection.execute(f"SET LOCAL {_IDLE_LIMIT} = '{IDLE_SECONDS}s'")
        except DatabaseError:
            self.close()  # Django does not know that a transaction has begun, and would not end it.
            raise

    def chunked_cursor(self) -> CursorWrapper:
        """`iterator()` fetches in chunks only in a transaction: a cursor cannot outlive one."""
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()
