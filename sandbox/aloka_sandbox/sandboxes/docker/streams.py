"""Docker sends both output streams down one socket. This makes two ordinary pipes of them."""

import os
import select
import socket
import struct
import threading
from collections.abc import Iterator
from contextlib import ExitStack, suppress

from aloka_sandbox.sandboxes.docker.launcher import OUTCOME_BYTES
from aloka_sandbox.sandboxes.pipes import open_pipe

_FRAME = struct.Struct(">BxxxI")
_STDOUT, _STDERR = 1, 2


class MarkedStream:
    """Passes on all that comes before the launcher's mark, however it is cut into pieces."""

    def __init__(self, mark: bytes) -> None:
        self.outcome: bytes | None = None
        self._mark = mark
        self._held = b""

    def feed(self, data: bytes) -> bytes:
        passed, mark, rest = (self._held + data).partition(self._mark)
        if mark:
            self._held = mark + rest
            if len(rest) >= OUTCOME_BYTES:
                self.outcome = rest[:OUTCOME_BYTES]
            return passed
        # The mark's first byte occurs in it only once.
        start = passed.rfind(self._mark[:1], -len(self._mark))
        if start < 0 or not self._mark.startswith(passed[start:]):
            start = len(passed)
        self._held = passed[start:]
        return passed[:start]


class Streams:
    """The pipes end when both marks have come, or the connection has broken."""

    def __init__(self, connection: socket.socket, mark: bytes) -> None:
        self.outcome: bytes | None = None
        self._connection = connection
        self._mark = mark
        self._readers, self._writers = ExitStack(), ExitStack()
        self.stdout, stdout = open_pipe(self._readers, self._writers)
        self.stderr, stderr = open_pipe(self._readers, self._writers)
        self._pipes = {_STDOUT: stdout, _STDERR: stderr}
        self._waiting = self._readers.enter_context(ExitStack())
        self._waiting_ended, _ = open_pipe(self._writers, self._waiting)
        for descriptor in (self.stdout, self.stderr, stdout, stderr):
            os.set_blocking(descriptor, False)
        self._thread = threading.Thread(target=self._pump, name="aloka-docker", daemon=True)
        self._thread.start()

    def drop_what_does_not_fit(self) -> None:
        """From now on. Docker will not remove a container until its output has been taken."""
        self._waiting.close()

    def close(self) -> None:
        with suppress(OSError):
            self._connection.shutdown(socket.SHUT_RDWR)
        self._readers.close()
        self._thread.join()

    def _pump(self) -> None:
        streams = {number: MarkedStream(self._mark) for number in self._pipes}
        with self._writers, suppress(OSError):
            for number, data in self._frames():
                if number not in streams:
                    return
                self._pass_on(self._pipes[number], streams[number].feed(data))
                if all(stream.outcome for stream in streams.values()):
                    self.outcome = streams[_STDOUT].outcome
                    return

    def _pass_on(self, pipe: int, data: bytes) -> None:
        while data:
            try:
                data = data[os.write(pipe, data) :]
            except BlockingIOError:
                poller = select.poll()
                poller.register(pipe, select.POLLOUT)
                poller.register(self._waiting_ended, select.POLLIN)
                if pipe not in dict(poller.poll()):
                    return

    def _frames(self) -> Iterator[tuple[int, bytes]]:
        poller = select.poll()
        poller.register(self._connection, select.POLLIN)
        buffer = b""
        while poller.poll() and (received := self._connection.recv(65536)):
            buffer += received
            while len(buffer) >= _FRAME.size:
                number, length = _FRAME.unpack_from(buffer)
                end = _FRAME.size + length
                if len(buffer) < end:
                    break
                yield number, buffer[_FRAME.size : end]
                buffer = buffer[end:]
