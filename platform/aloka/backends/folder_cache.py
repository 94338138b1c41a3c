"""Django's cache in a folder, with JSON in place of pickles, which can hold code.

A file has two lines: when it expires, and the value. What cannot be read is a miss.
"""

import json
import time
from pathlib import Path
from typing import IO, Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.filebased import FileBasedCache


class JsonFolderCache(FileBasedCache):
    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        path = Path(self._key_to_file(key, version))  # type: ignore[attr-defined]
        try:
            with path.open("rb") as file:
                return default if self._is_expired(file) else json.load(file)
        except (FileNotFoundError, ValueError, RecursionError):
            return default

    def touch(self, key: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        if (value := self.get(key, version=version)) is not None:
            self.set(key, value, timeout, version)
        return value is not None

    def _write_content(self, file: IO[bytes], timeout: Any, value: Any) -> None:
        expiry = self.get_backend_timeout(timeout) or "inf"
        file.write(f"{expiry}\n{json.dumps(value)}".encode())

    def _is_expired(self, file: IO[bytes]) -> bool:
        try:
            is_expired = float(file.readline()) < time.time()
        except ValueError:
            is_expired = True
        if is_expired:
            Path(file.name).unlink(missing_ok=True)
        return is_expired
