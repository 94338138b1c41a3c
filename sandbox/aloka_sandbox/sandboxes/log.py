"""Output of any length, kept in bounded memory."""

import os

_CHUNK = 65536
_CHUNKS_AT_ONCE = 16


class Log:
    """Keeps the first and the last `keep` bytes."""

    def __init__(self, keep: int) -> None:
        self._keep = keep
        self._kept = bytearray()
        self._left_out = 0

    def add(self, data: bytes) -> None:
        self._kept += data
        excess = len(self._kept) - 2 * self._keep
        if excess > 0:
            del self._kept[self._keep : self._keep + excess]
            self._left_out += excess

    def drain(self, descriptor: int) -> bool:
        """Read what waits in a non-blocking pipe, up to a bound. False once the pipe has ended."""
        for _ in range(_CHUNKS_AT_ONCE):
            try:
                data = os.read(descriptor, _CHUNK)
            except BlockingIOError:
                break
            if not data:
                return False
            self.add(data)
        return True

    def last_words(self) -> str:
        return _as_text(self._kept[-8192:])

    def take(self) -> str:
        kept, left_out = self._kept, self._left_out
        self._kept, self._left_out = bytearray(), 0
        if not left_out:
            return _as_text(kept)
        head, tail = _as_text(kept[: self._keep]), _as_text(kept[self._keep :])
        return f"{head}\n[The log was cut here: {left_out:,} bytes are left out.]\n{tail}"


def _as_text(data: bytearray) -> str:
    # PostgreSQL stores no NUL in text.
    return data.decode(errors="replace").replace("\0", "\N{REPLACEMENT CHARACTER}")
