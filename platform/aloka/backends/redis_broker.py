"""kombu's Redis transport, which reads nothing from Redis but checked messages and lengths."""

import json
from typing import Any

from kombu.transport import redis

from aloka.backends.messages import rebuilt


class Channel(redis.Channel):
    def _create_client(self, asynchronous: bool = False) -> Any:
        client = super()._create_client(asynchronous)  # type: ignore[misc]
        client.set_response_callback("BRPOP", self._checked)
        return client

    def _checked(self, answer: Any, **options: Any) -> tuple[bytes, str] | None:
        """Before kombu parses it. None is what Redis answers when it has no message."""
        if not answer:
            return None
        key, raw = answer
        queue = key.decode().removeprefix(self.global_keyprefix).partition(self.sep)[0]
        message = rebuilt(raw, queue)
        return (key, json.dumps(message)) if message else None

    def _queue_bind(self, *binding: Any) -> None:
        """Messages go straight to their queue. With no routes to store, a worker need not write."""


class Transport(redis.Transport):
    Channel = Channel
