"""The image that holds the compilers and interpreters."""

import io
import os
from collections.abc import Iterator
from importlib.resources import files

from docker.errors import NotFound

import docker
from aloka_sandbox.errors import SandboxFaultError
from aloka_sandbox.sandboxes.docker.daemon import connect, docker_faults


def image_name() -> str:
    return os.environ.get("ALOKA_BOT_IMAGE") or "aloka-bot"


def find_image(client: docker.APIClient, name: str) -> str:
    """Its id. Nothing is ever pulled: the name could belong to anyone in a registry."""
    try:
        return str(client.inspect_image(name)["Id"])  # type: ignore[no-untyped-call]
    except NotFound:
        raise SandboxFaultError(
            f"Docker has no image called {name}, in which bots would run. Build it once: "
            "`aloka image`."
        ) from None


def build_image(name: str, base: str | None = None) -> Iterator[str]:
    """Yields Docker's account of its progress."""
    dockerfile = io.BytesIO(files(__package__).joinpath("Dockerfile").read_bytes())
    with docker_faults(f"build {name}"), connect() as client:
        arguments = {"BASE": base} if base else {}
        for event in client.build(
            fileobj=dockerfile, tag=name, buildargs=arguments, forcerm=True, rm=True, decode=True
        ):
            if "error" in event:
                raise SandboxFaultError(f"Docker could not build {name}: {event['error']}")
            yield event.get("stream", "")
