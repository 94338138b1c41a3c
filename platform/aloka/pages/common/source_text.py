"""What the pages that show uploaded code share: their limits, and how bytes become lines."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from aloka_sandbox.limits import KB, MB
from aloka_sandbox.uploads.encodings import plain_text

MOST_FILES = 200
MOST_FILE_BYTES = 500 * KB
MOST_FILE_LINES = 20_000
MOST_BYTES = 2 * MB
LONGEST_LINE = 400
_WAIT_SECONDS = 2

_NOT_IN_TEXT = re.compile("[\0-\x08]")
# These would hide text, or show it in another order than a compiler reads it.
_UNSEEN = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")

_one_at_a_time = threading.Lock()


class BusyError(Exception):
    """Other readers have kept the turn."""


@contextmanager
def turn_to_unpack() -> Iterator[None]:
    """Two uploads may unpack to hundreds of megabytes, and many people may ask at once."""
    if not _one_at_a_time.acquire(timeout=_WAIT_SECONDS):
        raise BusyError
    try:
        yield
    finally:
        _one_at_a_time.release()


def lines_of(content: bytes) -> list[str] | None:
    """None if it is not text."""
    text = plain_text(content).decode()
    if _NOT_IN_TEXT.search(text):
        return None
    return text.removesuffix("\n").split("\n") if text else []


def shown(line: str) -> str:
    text = _UNSEEN.sub(lambda found: ascii(found[0])[1:-1], line[: LONGEST_LINE + 1])
    return text if len(text) <= LONGEST_LINE else f"{text[:LONGEST_LINE]}…"
