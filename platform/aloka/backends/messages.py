"""All that a worker believes of a message: the name of a task, a job's id and a ticket.

Whoever has the broker's address can write anything there. Celery would obey a message's
callbacks, delays and compression, run its own built-in tasks, and stop at a broken envelope. So
both brokers give it a new message, made of those three values.
"""

import base64
import json
import logging
import re
import uuid
from typing import Any

logger = logging.getLogger(__name__)

MOST_BYTES = 8192
_TASK = re.compile(r"aloka\.[a-z_]{1,40}")
_ARGUMENT = re.compile(r"[0-9A-Za-z-]{0,64}")


def rebuilt(raw: bytes, queue: str) -> dict[str, Any] | None:
    """None if it is not a message of ours. If it was one once, the sweep sends it again."""
    try:
        task, arguments = _read(raw)
    except (ValueError, TypeError, LookupError, RecursionError):
        logger.warning("Dropped a message that is not a job's", extra={"queue": queue})
        return None
    name = str(uuid.uuid4())
    return {
        "body": base64.b64encode(json.dumps([arguments, {}, {}]).encode()).decode(),
        "content-type": "application/json",
        "content-encoding": "utf-8",
        "headers": {"task": task, "id": name},
        "properties": {
            "body_encoding": "base64",
            "delivery_tag": name,
            "delivery_info": {"exchange": "", "routing_key": queue},
        },
    }


def _read(raw: bytes) -> tuple[str, list[str]]:
    if len(raw) > MOST_BYTES:
        raise ValueError
    message = json.loads(raw)
    task = message["headers"]["task"]
    arguments = [str(each) for each in json.loads(base64.b64decode(message["body"]))[0]]
    is_ours = _TASK.fullmatch(task) and all(map(_ARGUMENT.fullmatch, arguments))
    if not is_ours or len(arguments) not in (1, 2):
        raise ValueError
    return task, arguments
