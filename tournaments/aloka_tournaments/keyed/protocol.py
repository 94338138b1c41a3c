"""What a keyed worker and its site say to each other, as JSON. It needs no Django.

Both run the same release, so any of this may change in the next one.
"""

import json
from dataclasses import dataclass, field, fields
from functools import cache
from importlib.metadata import version
from typing import Any, Literal, TypeVar

from aloka_engines.records import GameRecord

ROOT = "/api/worker/"
RELEASE = version("aloka")
RELEASE_HEADER = "Aloka-Release"

T = TypeVar("T")


class Status:
    """The site's refusals. Each comes with a sentence in `detail`."""

    MALFORMED = 400
    BAD_KEY = 401
    SUSPENDED = 403
    NOT_IN_THE_ORDER = 404
    OTHER_RELEASE = 409
    CLAIM_LOST = 410
    TOO_LARGE = 413
    OUTCOME_REFUSED = 422
    TOO_MANY = 429


class SiteRefusalError(Exception):
    def __init__(self, status: int, detail: str) -> None:
        super().__init__(detail)
        self.status = status


@dataclass(frozen=True)
class Terms:
    """The answer to a worker that starts."""

    key_name: str
    slots: int
    """As many as it asked for, if its key allows that."""
    processes: dict[str, list[str]]
    """The queues of each."""
    tasks: list[str]
    redis_database: int | None
    """None if the site's broker is a folder."""


@dataclass(frozen=True)
class ClaimRequest:
    task: str
    job: str
    ticket: str
    nonce: str
    """The same each time that this request is repeated, which then gives the same claim."""
    process: str


@dataclass(frozen=True)
class Grant:
    token: str
    errand: str
    order: str
    """JSON, which the errand reads."""
    lease_seconds: int
    outcome_bytes: int
    """The most that the site takes."""
    limits: dict[str, str]
    """The site's, as variables."""


@dataclass(frozen=True)
class LiveReport:
    """A `LiveGame`, as the site reads it."""

    number: int
    first_is_south: bool
    record: GameRecord
    logs: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Progress:
    renews: bool = True
    game: LiveReport | None = None


@dataclass(frozen=True)
class Advice:
    """The answer to `Progress`."""

    is_event_queued: bool


@dataclass(frozen=True)
class Failure:
    cause: Literal["stopping", "fault", "stopped building"]
    message: str = ""
    version_id: int | None = None


def encode(value: object) -> bytes:
    """Half a surrogate pair, as in a file's name in a build's log, becomes a question mark."""
    text = json.dumps(value, default=_fields_of, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="replace")


def decode(shape: type[T], data: bytes | str) -> T:
    """Raises `ValueError`, which names the first field that is wrong."""
    from pydantic import ValidationError  # Slow, and every command of a site loads this module.

    try:
        value: T = _adapter(shape).validate_json(data, strict=True)  # type: ignore[arg-type]
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        place = ".".join(map(str, first["loc"]))[:100] or "The message"
        raise ValueError(f"{place}: {first['msg']}.") from None
    return value


@cache
def _adapter(shape: Any) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(shape)


def _fields_of(value: Any) -> dict[str, Any]:
    return {each.name: getattr(value, each.name) for each in fields(value)}
