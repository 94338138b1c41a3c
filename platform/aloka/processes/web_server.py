"""One process of the web server: waitress, with the few changes that the site needs.

waitress waits for all its clients in one loop. A thread gets a request only once it is whole, and
leaves its answer for the loop to send. So a slow client never holds a thread.
"""

import select
import signal
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from socket import IPPROTO_TCP, TCP_NOTSENT_LOWAT, socket
from types import FrameType
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.receiver import ChunkedReceiver
from waitress.server import TcpWSGIServer
from waitress.task import ThreadedTaskDispatcher, WSGITask
from waitress.utilities import BadRequest, RequestEntityTooLarge

from aloka.arrival import ARRIVED_AT
from aloka.pages.similarity.downloads import SOURCES_PATH
from aloka.pages.tournaments.exports.views import GAMES_PATH
from aloka.pages.tournaments.watching.shared_polls import POLL_PATH, SharedAnswers
from aloka.processes.web_room import Room
from aloka.request_size_limit import STORAGE_ERROR, largest_body

_THREADS = 4
_PIECE_BYTES = 64 * 1024
_CHECK_SECONDS = 0.25
_FINISH_SECONDS = 2
_NO_LIMIT = 2**62


def serve(application: SharedAnswers, listener: socket, room: Room) -> None:
    """Until SIGTERM. Requests that have begun then get a moment to finish."""
    server = _Server(application, listener, room)
    signal.signal(signal.SIGTERM, server.note_stop)
    while not server.is_stopping:
        server.turn()
    server.stop_listening()
    deadline = time.monotonic() + _FINISH_SECONDS
    while server.is_busy() and time.monotonic() < deadline:
        server.turn()


class _Body(OverflowableBuffer):
    """On a full disk it takes the rest and keeps none, so that the sender can be told."""

    error: OSError | None = None

    def append(self, s: bytes) -> None:
        try:
            if self.error is None:
                super().append(s)
        except OSError as error:
            self.error = error
            with suppress(OSError):
                self.close()
            self.buf, self.overflowed = None, False


class _Request(HTTPRequestParser):
    body: _Body | None = None
    arrived_at = 0.0
    environ: dict[str, Any] | None = None

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body = self.body_rcv.buf = _Body(self.adj.inbuf_overflow)

    def received(self, data: bytes) -> int:
        used = super().received(data)
        self.arrived_at = time.time()
        if isinstance(self.error, RequestEntityTooLarge):
            # The site refuses it by its length, in the sender's language, and reads no more.
            self.error, self.expect_continue = None, False
            length = max(self.content_length, self.body_bytes_received)
            self.headers = {**self.headers, "CONTENT_LENGTH": str(length), "CONNECTION": "close"}
            self.connection_close = True
            return len(data)
        chunks = self.body_rcv
        if isinstance(chunks, ChunkedReceiver) and (
            len(chunks.control_line) + len(chunks.trailer) > _PIECE_BYTES
        ):
            self.error, self.completed = BadRequest("A chunk's header is too long."), True
        return used


class _Answer(WSGITask):
    request: _Request  # type: ignore[assignment]

    def get_environment(self) -> dict[str, Any]:
        request = self.request
        if request.environ is None:
            request.environ = {
                **super().get_environment(),
                ARRIVED_AT: request.arrived_at,
                STORAGE_ERROR: None if request.body is None else request.body.error,
            }
        return request.environ

    def set_close_on_finish(self) -> None:
        # waitress would hang up on a spectator after each "204 No Content".
        if self.has_body or self.version != "1.1" or self.request.connection_close:
            super().set_close_on_finish()

    def finish(self) -> None:
        super().finish()
        # Answers must not pile up for a client that asks ahead and does not read.
        if len(self.channel.requests) > 1 and self.channel.total_outbufs_len:
            self.close_on_finish = True


class _Channel(HTTPChannel):
    parser_class = _Request
    task_class = _Answer
    server: "_Server"
    socket: Any

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.sendbuf_len = _PIECE_BYTES  # It reads this much of a file for each send.
        self.server.events.register(self.socket, select.EPOLLIN | select.EPOLLONESHOT)

    def service(self) -> None:
        try:
            super().service()
        finally:
            self.wait_for_client()

    def wait_for_client(self) -> None:
        """The loop hears of one event, and of none while a thread has the request."""
        with self.outbuf_lock:
            if self.connected and not self.requests:
                event = select.EPOLLOUT if self.writable() else select.EPOLLIN
                self.server.events.modify(self.socket, event | select.EPOLLONESHOT)


class _Server(TcpWSGIServer):
    channel_class = _Channel
    active_channels: dict[int, _Channel]  # type: ignore[assignment]
    socket: Any
    is_stopping = False

    def __init__(self, application: SharedAnswers, listener: Any, room: Room) -> None:
        self._room, self._next_check = room, 0.0
        self._answers = application
        self._polls: deque[Any] = deque()
        self.events = select.epoll()
        self._is_listening = False
        # An export can take long to write, and its readers must not fill the pages' threads.
        self._exports = ThreadedTaskDispatcher()
        self._exports.set_thread_count(1)
        super().__init__(
            _without_body_for_head(application),
            _sock=listener,
            adj=_adjustments(),
            sockinfo=(listener.family, listener.type, listener.proto, listener.getsockname()),
            bind_socket=False,
        )

    def add_task(self, task: Any) -> None:
        request = task.requests[0]
        path = "" if request.error else request.path
        if GAMES_PATH.match(path) or SOURCES_PATH.match(path):
            self._exports.add_task(task)
        elif POLL_PATH.fullmatch(path):
            self._polls.append(task)
        else:
            super().add_task(task)

    def turn(self) -> None:
        """waitress's own loop looks at every client each time, and a crowd fills a core."""
        self._listen(self.accepting and len(self.active_channels) < self._room.connections)
        for number, events in self.events.poll(_CHECK_SECONDS):
            if channel := self.active_channels.get(number):
                wasyncore.readwrite(channel, events)
                channel.wait_for_client()
            elif self._is_listening:
                self.handle_accept()
        self._answer_polls()
        if time.monotonic() >= self._next_check:
            self._next_check = time.monotonic() + _CHECK_SECONDS
            self._room.drop_the_quietest(list(self.active_channels.values()))

    def pull_trigger(self) -> None:
        """A thread has no need to wake the loop: it calls `wait_for_client`."""

    def stop_listening(self) -> None:
        self._listen(False)
        self.close()

    def _answer_polls(self) -> None:
        """To hand a shared answer to a thread costs more than to send it, and waits for pages."""
        while self._polls:
            channel = self._polls.popleft()
            environ = _Answer(channel, channel.requests[0]).get_environment()
            if self._answers.choose_at_once(environ):
                channel.service()
            else:
                super().add_task(channel)

    def _listen(self, is_wanted: bool) -> None:
        if is_wanted and not self._is_listening:
            self.events.register(self.socket, select.EPOLLIN)
        elif self._is_listening and not is_wanted:
            self.events.unregister(self.socket)
        self._is_listening = is_wanted

    def is_busy(self) -> bool:
        channels = list(self.active_channels.values())
        return any(each.request or each.requests or each.total_outbufs_len for each in channels)

    def note_stop(self, number: int, frame: FrameType | None) -> None:
        self.is_stopping = True


def _adjustments() -> Adjustments:
    adjustments = Adjustments(
        threads=_THREADS,
        backlog=4096,
        max_request_header_size=_PIECE_BYTES,
        max_request_body_size=largest_body() + 1,
        recv_bytes=_PIECE_BYTES,
        inbuf_overflow=_PIECE_BYTES,
        # No thread waits for a reader, and no page needs the disk. `Room` bounds the memory.
        outbuf_high_watermark=_NO_LIMIT,
        outbuf_overflow=_NO_LIMIT,
        # The site decides which of a proxy's headers it trusts.
        clear_untrusted_proxy_headers=False,
        server_name="localhost",
        log_socket_errors=False,
    )
    adjustments.socket_options = [
        *adjustments.socket_options,
        # Or the kernel would take megabytes for each reader, and a slow one would seem idle.
        (IPPROTO_TCP, TCP_NOTSENT_LOWAT, _PIECE_BYTES // 2),
    ]
    return adjustments


def _without_body_for_head(application: WSGIApplication) -> WSGIApplication:
    """Django leaves this to the server, and waitress to the application."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        response = application(environ, start_response)
        if environ["REQUEST_METHOD"] != "HEAD":
            return response
        response.close()  # type: ignore[attr-defined]
        return []

    return answer
