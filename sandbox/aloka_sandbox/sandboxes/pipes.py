"""Pipes to a sandbox that is starting."""

import os
import select
from contextlib import ExitStack, suppress

from aloka_sandbox.errors import SandboxFaultError

PATIENCE_SECONDS = 60
"""For a step that takes a sandbox milliseconds on a machine in good health."""


def open_pipe(reader: ExitStack, writer: ExitStack) -> tuple[int, int]:
    """Each end is closed with the stack that owns it."""
    reading, writing = os.pipe()
    reader.callback(os.close, reading)
    writer.callback(os.close, writing)
    return reading, writing


def await_ready(descriptor: int, event: int) -> None:
    poller = select.poll()
    poller.register(descriptor, event)
    if not poller.poll(PATIENCE_SECONDS * 1000):
        raise SandboxFaultError(f"The sandbox did not start within {PATIENCE_SECONDS} s.")


def read_until(descriptor: int, ending: bytes) -> bytes | None:
    """None if the pipe ends first."""
    received = b""
    while ending not in received:
        await_ready(descriptor, select.POLLIN)
        if not (chunk := os.read(descriptor, 4096)):
            return None
        received += chunk
    return received


def read_complaint(descriptor: int) -> str:
    """What a sandbox that has ended left in its non-blocking standard error."""
    with suppress(BlockingIOError):
        return os.read(descriptor, 4096).decode(errors="replace").strip()
    return ""
