"""Forks the parts of a site, starts again any that dies, and leaves none behind.

Each part leads its own session. Ctrl-C thus reaches only the supervisor, which stops the parts in
order: a bot that died of the terminal's signal would look like a crash.
"""

import ctypes
import gc
import logging
import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from types import FrameType
from typing import Self

from django.conf import settings
from django.db import connections

logger = logging.getLogger(__name__)

_PR_SET_PDEATHSIG = 1
_PR_SET_NAME = 15
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_RESTART_SECONDS = 2.0
_EXIT_SECONDS = 5.0
"""What a part gets for leaving, once its time for finishing work is over."""


@dataclass(frozen=True)
class Part:
    name: str
    run: Callable[[], None]


@dataclass
class _Child:
    part: Part
    process: BaseProcess
    started_at: float


class Supervisor:
    def __init__(self, parts: Iterable[Part]) -> None:
        self._parts = list(parts)
        self._children: list[_Child] = []
        self._stop_requests = 0

    def __enter__(self) -> Self:
        self._handlers = {
            number: signal.signal(number, self._note_stop)
            for number in _STOP_SIGNALS
            # Under nohup a closed terminal must not stop the site.
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN
        }
        self._children = [_start(part) for part in self._parts]
        return self

    def __exit__(self, *exception: object) -> None:
        for child in self._children:
            child.process.terminate()
        deadline = time.monotonic() + settings.ALOKA_STOP_SECONDS + _EXIT_SECONDS
        while any(child.process.is_alive() for child in self._children):
            if time.monotonic() > deadline or self._stop_requests > 1:
                break
            time.sleep(0.02)
        for child in self._children:
            _end(child.process)
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    def wait(self) -> None:
        while self.tend():
            pass

    def tend(self, seconds: float = 0.2) -> bool:
        """Wait, and restart what has died. False once a stop has been asked for."""
        time.sleep(seconds)
        if self._stop_requests:
            return False
        for index, child in enumerate(self._children):
            if child.process.is_alive() or time.monotonic() < child.started_at + _RESTART_SECONDS:
                continue
            extra = {"part": child.part.name, "exit_code": child.process.exitcode}
            logger.warning("A part stopped, and is started again", extra=extra)
            _end(child.process)
            self._children[index] = _start(child.part)
        return True

    def _note_stop(self, number: int, frame: FrameType | None) -> None:
        self._stop_requests += 1


def _start(part: Part) -> _Child:
    connections.close_all()
    context = multiprocessing.get_context("fork")
    process = context.Process(target=_run, args=(part, os.getpid()), name=part.name)
    process.start()
    return _Child(part, process, time.monotonic())


def _run(part: Part, supervisor: int) -> None:
    gc.freeze()  # Or each full collection walks, and so copies, all that the supervisor imported.
    gc.set_threshold(2000)  # The command's own pace would keep many dead uploads in memory.
    os.setsid()
    ctypes.CDLL(None).prctl(_PR_SET_NAME, f"aloka-{part.name}".encode())  # For `top`.
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
    if os.getppid() == supervisor:
        part.run()


def _end(process: BaseProcess) -> None:
    assert process.pid is not None
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.join()
