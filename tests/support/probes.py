"""A small C program that tries what it is told, run confined or, as a control, not."""

import contextlib
import os
import shutil
import subprocess
import time
from pathlib import Path

from aloka_sandbox.interface import Command
from aloka_sandbox.limits import Limits

PATIENT_MS = 20_000


class Probe:
    def __init__(self, sandbox, program, parent):
        self.sandbox = sandbox
        self.folder, self.scratch = parent / "bot", parent / "scratch"
        self.folder.mkdir(mode=0o700)
        self.scratch.mkdir()
        shutil.copy(program, self.folder)
        self.running = contextlib.ExitStack()

    def start(self, *argv, mounts=(), fatal_forks=False, **limits):
        command = Command(argv or ("./probe",), self.folder, mounts)
        process = self.sandbox.start(command, Limits(**limits), fatal_forks=fatal_forks)
        self.running.callback(process.close)
        return process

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
