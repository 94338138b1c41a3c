"""A Celery broker that is a folder with one file for each message, for a site on one machine.

kombu's own filesystem transport lets a worker read a message that is half written, and lists the
folder once for each queue.
"""

import time
import uuid
from collections.abc import Collection
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils.json import dumps

from aloka.backends.messages import MOST_BYTES, rebuilt


class Channel(virtual.Channel):
    """A message is named TIME-ID@QUEUE, and has no `@` until it is whole."""

    @property
    def _folder(self) -> Path:
        client: Any = self.connection.client
        return Path(client.transport_options["folder"])

    def _put(self, queue: str, message: dict[str, Any], **kwargs: Any) -> None:
        self._folder.mkdir(exist_ok=True)
        draft = self._folder / f"{time.time_ns()}-{uuid.uuid4().hex}"
        try:
            draft.write_text(dumps(message))
            draft.rename(f"{draft}@{queue}")
        finally:
            draft.unlink(missing_ok=True)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        return self._take([queue])[0]

    def _get_many(self, queues: Collection[str], timeout: float | None = None) -> None:
        self.connection._deliver(*self._take(queues))

    def _size(self, queue: str) -> int:
        return len(self._messages([queue]))

    def _purge(self, queue: str) -> int:
        messages = self._messages([queue])
        for path in messages:
            path.unlink(missing_ok=True)
        return len(messages)

    def _messages(self, queues: Collection[str]) -> list[Path]:
        try:
            return sorted(path for path in self._folder.iterdir() if _queue_of(path) in queues)
        except FileNotFoundError:
            return []

    def _take(self, queues: Collection[str]) -> tuple[Any, str]:
        for path in self._messages(queues):
            try:
                with path.open("rb") as file:
                    content = file.read(MOST_BYTES + 1)
                path.unlink()  # Of all who read a message, the one who removes it has it.
            except (FileNotFoundError, IsADirectoryError):
                continue
            if message := rebuilt(content, _queue_of(path)):
                return message, _queue_of(path)
        raise Empty


class Transport(virtual.Transport):
    Channel = Channel
    polling_interval = 0.05
    driver_type = driver_name = "folder"


def _queue_of(path: Path) -> str:
    return path.name.partition("@")[2]
