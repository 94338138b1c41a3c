"""A small C program that tries what it is told, run confined or, as a control, not."""

import contextlib
import os
import shutil
import subprocess
import time
from pathlib import Path

from aloka_sandbox.interface import Command
from aloka_sandbox.limits import Limits
from aloka_sandbox.sandboxes.bubblewrap.restarting import STARTS_BEFORE_KEEPING

PATIENT_MS = 20_000


class Probe:
    def __init__(self, sandbox, program, parent, *, is_restarted=False):
        self.sandbox, self.is_restarted = sandbox, is_restarted
        self.folder, self.scratch = parent / "bot", parent / "scratch"
        self.folder.mkdir(mode=0o700)
        self.scratch.mkdir()
        shutil.copy(program, self.folder)
        self.running = contextlib.ExitStack()

    def start(self, *argv, mounts=(), fatal_forks=False, **limits):
        command = Command(argv or ("./probe",), self.folder, mounts)
        if self.is_restarted and not fatal_forks:
            process = self.restarter(*argv, mounts=mounts, **limits).start()
        else:
            process = self.sandbox.start(command, Limits(**limits), fatal_forks=fatal_forks)
        self.running.callback(process.close)
        return process

    def restarter(self, *argv, mounts=(), **limits):
        """One whose next process is not the first in its sandbox."""
        command = Command(argv or ("./probe",), self.folder, mounts)
        restarter = self.sandbox.restarter(command, Limits(**limits))
        self.running.callback(restarter.close)
        for _ in range(STARTS_BEFORE_KEEPING + 1):
            restarter.start().close(end_input=False)
        return restarter

    def confined(self, line, **options):
        return tell(self.start(**options), line)

    def build(self, script, **limits):
        return self.sandbox.run(Command(("sh", "-c", script), self.folder), Limits(**limits))

    def in_build(self, line):
        return int(self.build(f"./probe {line}").output)

    def unconfined(self, line):
        with subprocess.Popen(
            ["./probe"],
            cwd=self.folder,
            env={**os.environ, "TMPDIR": str(self.scratch)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        ) as control:
            control.stdin.write(f"{line}\n".encode())
            control.stdin.flush()
            answer = control.stdout.readline()
            control.kill()
        return int(answer)


def tell(process, line, limit_ms=PATIENT_MS):
    return int(process.ask(f"{line}\n".encode(), limit_ms)[0])


def processes_named(word):
    """The ids of live processes that have `word` as an argument."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if word.encode() in (process / "cmdline").read_bytes().split(b"\0"):
                found.append(int(process.name))
    return found


def soon(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return met
