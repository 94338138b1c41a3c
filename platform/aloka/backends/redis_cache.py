"""A cache in Redis that a holder of Redis's address can empty, but not read or forge.

Names are hashed and values are encrypted, with a secret that the default cache keeps. It is not
the site's secret key, which a worker on another machine does not have. Anything else that is found
in Redis is a miss, and so is everything while Redis is down.
"""

import hmac
import json
import logging
import secrets
import time
from base64 import urlsafe_b64encode
from contextlib import suppress
from functools import cache
from typing import Any

from cryptography.fernet import Fernet, InvalidToken
from django.core.cache import caches
from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from django.db import Error as DatabaseError
from redis import Redis, RedisError, ResponseError

from aloka.common_settings.broker import REDIS_TIMEOUTS

logger = logging.getLogger(__name__)

_PREFIX = "aloka:sealed:"
# A server that hangs costs a timeout at each try.
_RETRY_SECONDS = 3
# A restore brings another secret.
_SECRET_SECONDS = 60
# An old value that somebody puts back is believed only for this long after its end. The margin is
# for machines whose clocks differ.
_SKEW_SECONDS = 300


class _Server:
    """What the threads of a process share. Django makes a cache object for each of them."""

    def __init__(self, url: str) -> None:
        self.client = Redis.from_url(url, **REDIS_TIMEOUTS)
        self._retry_at = self._reread_at = 0.0
        self._secret = ""

    def secret(self) -> bytes:
        """Empty if it cannot be had."""
        if time.monotonic() >= self._reread_at:
            with suppress(DatabaseError, OSError):
                trusted = caches["default"]
                if not trusted.has_key("seal"):
                    trusted.add("seal", secrets.token_hex(32), timeout=None)
                self._secret = trusted.get("seal", self._secret)
            pause = _SECRET_SECONDS if self._secret else _RETRY_SECONDS
            self._reread_at = time.monotonic() + pause
        return self._secret.encode()

    def ask(self, *command: Any) -> Any:
        if time.monotonic() < self._retry_at:
            return None
        try:
            return self.client.execute_command(*command)  # type: ignore[no-untyped-call]
        except RedisError as error:
            logger.warning("The cache in Redis does not answer: %s", error)
            if not isinstance(error, ResponseError):
                self._retry_at = time.monotonic() + _RETRY_SECONDS
            return None


_server_at = cache(_Server)


class SealedRedisCache(BaseCache):
    """It only gets and sets values that JSON can hold, for a limited time."""

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._server = _server_at(location)

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        if not (secret := self._server.secret()):
            return default
        try:
            sealed = self._server.ask("GET", _name(secret, key)) or b""
            ends_at, value = json.loads(_seal(secret, key).decrypt(sealed))
        except InvalidToken:
            return default
        return value if time.time() < ends_at + _SKEW_SECONDS else default

    def set(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        if secret := self._server.secret():
            seconds: Any = self.default_timeout if timeout is DEFAULT_TIMEOUT else timeout
            sealed = _seal(secret, key).encrypt(json.dumps([time.time() + seconds, value]).encode())
            self._server.ask("SET", _name(secret, key), sealed, "EX", seconds)

    def clear(self) -> None:
        """Its own entries, and not the broker's."""
        for name in self._server.client.scan_iter(f"{_PREFIX}*"):
            self._server.ask("DEL", name)


def _name(secret: bytes, key: str) -> str:
    return _PREFIX + hmac.digest(secret, f"name {key}".encode(), "sha256").hex()


def _seal(secret: bytes, key: str) -> Fernet:
    """Each entry has its own, so that a value is of no use under another name."""
    return Fernet(urlsafe_b64encode(hmac.digest(secret, f"seal {key}".encode(), "sha256")))
