"""Plays pairs for a command: on several cores, in order, and through passing faults."""

import ctypes
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, count, islice
from multiprocessing.connection import Connection, wait
from types import FrameType
from typing import Generic, TypeVar, cast

from aloka_sandbox.errors import SandboxFaultError
from aloka_tournaments.arena.arena import Arena
from aloka_tournaments.arena.cores import could_give_way
from aloka_tournaments.orders.playing import PlayedPair
from aloka_tournaments.orders.workshop import Workshop

_ATTEMPTS = 3
_IDLE_SECONDS = 0.1
_PR_SET_PDEATHSIG = 1

Task = TypeVar("Task")
"""Says which pair to play. It is sent to another process."""
Pairs = Generator[PlayedPair, None, None]


@dataclass(frozen=True)
class LocalJobs(Generic[Task]):
    workshop: Workshop
    play_tasks: Callable[[Iterator[Task]], Pairs]
    """Gives a pair for each task, and takes a task only when the pair before has been used."""

    def play(self, tasks: Iterable[Task], jobs: int, window: int) -> Pairs:
        """The same pairs in the same order for any number of jobs. Closing it ends them all.

        It never holds more than `window` tasks whose pairs have not been used.
        """
        if jobs == 1:
            return self._play_here(tasks)
        return self._play_in_jobs(iter(tasks), jobs, window)

    def _play_here(self, tasks: Iterable[Task]) -> Pairs:
        waiting, faults = iter(tasks), 0
        in_hand: list[Task] = []

        def unplayed() -> Iterator[Task]:
            for task in chain(in_hand.copy(), waiting):
                in_hand[:] = [task]
                yield task

        while True:
            try:
                with closing(self.play_tasks(unplayed())) as played:
                    for pair in played:
                        faults = 0
                        in_hand.clear()
                        yield pair
                return
            except SandboxFaultError:
                faults += 1
                if faults == _ATTEMPTS:
                    raise

    def _play_in_jobs(self, tasks: Iterator[Task], how_many: int, window: int) -> Pairs:
        context = multiprocessing.get_context("fork")
        jobs, lines = [], []
        try:
            for _ in range(how_many):
                ours, theirs = context.Pipe()
                job = context.Process(target=self._serve, args=(theirs, os.getpid()))
                job.start()
                theirs.close()
                jobs.append(job)
                lines.append(ours)
            yield from _deal(tasks, lines, window)
        finally:
            for job in jobs:
                job.terminate()
            for job in jobs:
                job.join()

    def _serve(self, line: Connection, parent: int) -> None:
        # Ctrl-C reaches every job, but the parent ends them. Bots would inherit SIG_IGN.
        signal.signal(signal.SIGINT, lambda *_: None)
        signal.signal(signal.SIGTERM, _leave)
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
        if os.getppid() != parent:
            return
        try:
            # An arena of its own, since a connection to Docker cannot be shared with the parent.
            self.workshop.arena = Arena.open(self.workshop.arena.sandbox.name)
            while True:
                with closing(self._play_here(self._tasks_dealt(line))) as played:
                    for pair in played:
                        line.send(pair)
        except SandboxFaultError as fault:
            line.send(fault)
            signal.pause()

    def _tasks_dealt(self, line: Connection) -> Iterator[Task]:
        """Ends when an idle job's core is wanted, perhaps by the job that the match waits for."""
        while True:
            if line.poll(_IDLE_SECONDS):
                yield line.recv()
            elif could_give_way():
                return


def _deal(tasks: Iterator[object], idle: list[Connection], window: int) -> Iterator[PlayedPair]:
    """Give each idle job the next task, and put what comes back in order."""
    busy: dict[Connection, int] = {}
    finished: dict[int, PlayedPair | SandboxFaultError] = {}
    dealt = 0
    for number in count():
        try:
            while True:
                for task in islice(tasks, min(len(idle), number + window - dealt)):
                    idle[-1].send(task)
                    busy[idle.pop()] = dealt
                    dealt += 1
                if number in finished:
                    break
                if number == dealt:
                    return
                for line in cast("list[Connection]", wait(list(busy))):
                    answer = finished[busy.pop(line)] = line.recv()
                    if not isinstance(answer, SandboxFaultError):
                        idle.append(line)
        except (EOFError, OSError) as error:
            raise SandboxFaultError("One of the match's jobs was killed.") from error
        if isinstance(pair := finished.pop(number), SandboxFaultError):
            raise pair
        yield pair


def _leave(number: int, frame: FrameType | None) -> None:
    """Unwind, so that the sandboxes are taken down, and let no second signal cut that short."""
    signal.signal(number, lambda *_: None)
    sys.exit(0)
