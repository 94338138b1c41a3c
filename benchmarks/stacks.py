"""The choice between the two stacks."""

from contextlib import contextmanager

from tests.support.servers import Postgres, Redis


def add_stack_option(parser):
    parser.add_argument("--stack", choices=("sqlite", "postgresql"), default="sqlite")


@contextmanager
def stack_settings(stack):
    if stack == "sqlite":
        yield {}
        return
    with Postgres(durable=True) as postgres, Redis() as redis:
        yield {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.new_database()}
