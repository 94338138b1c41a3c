"""What a worker says of itself. It needs no database."""

import os
import socket
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

REPORT_SECONDS = 3

Toolchains = dict[str, dict[str, Any]]


def process_name() -> str:
    return f"{socket.gethostname()[:64]}:{os.getpid()}"


def _machine() -> str:
    try:
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    except OSError:
        return socket.gethostname()[:64]


@dataclass(frozen=True)
class Presence:
    cores: int
    slots: int
    sandbox: str
    toolchains: Toolchains
    name: str = field(default_factory=process_name)
    machine: str = field(default_factory=_machine)

    def describe(self) -> str:
        languages = ", ".join(self.toolchains)
        return f"Games at once: {self.slots}. Sandbox: {self.sandbox}. Languages: {languages}."
