"""A deadline in a request, as a program writes it or as a person types it."""

from datetime import UTC, datetime
from typing import Annotated

from ninja import Field
from pydantic import AwareDatetime, BeforeValidator

from aloka_tournaments.events.typed_deadlines import read_deadline
from aloka_tournaments.refusals import RefusedError


def _typed_deadline(value: object) -> object:
    """Anything else is left to pydantic, which also reads seconds since 1970."""
    try:
        return read_deadline(str(value)) or value
    except RefusedError as refusal:
        raise ValueError(str(refusal)) from None


# In some time zone a later moment has a year of five digits, which Python cannot hold.
Deadline = Annotated[
    AwareDatetime, Field(lt=datetime(9999, 1, 1, tzinfo=UTC)), BeforeValidator(_typed_deadline)
]
