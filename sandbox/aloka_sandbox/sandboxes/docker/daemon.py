"""Reaching Docker, and what to do when that fails."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from docker.errors import APIError, DockerException

import docker
from aloka_sandbox.errors import SandboxFaultError

_TIMEOUT_SECONDS = 120


def connect() -> docker.APIClient:
    """A new connection each time, since one is not safe to share with a forked process."""
    host = os.environ.get("DOCKER_HOST") or None
    if host and not host.startswith("unix:"):
        raise SandboxFaultError(
            "The Docker sandbox needs a daemon on this machine. Unset DOCKER_HOST, or give it a "
            "unix:// address."
        )
    try:
        return docker.APIClient(base_url=host, timeout=_TIMEOUT_SECONDS)
    except DockerException as error:
        if "PermissionError" in str(error):
            raise SandboxFaultError(
                "This user may not use Docker. Add it to the group with `sudo usermod -aG docker "
                "$USER` and log in again. That group is as powerful as root."
            ) from error
        raise SandboxFaultError(
            "Docker is not running. Install it and start it: `sudo apt install docker.io && sudo "
            "systemctl start docker`. If its socket is somewhere unusual, set DOCKER_HOST."
        ) from error


@contextmanager
def docker_faults(doing: str) -> Iterator[None]:
    try:
        yield
    except (DockerException, OSError) as error:
        reason = error.explanation if isinstance(error, APIError) else error
        raise SandboxFaultError(f"Docker could not {doing}: {reason}") from error
