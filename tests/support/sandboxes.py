"""Fixtures that give a working sandbox."""

import functools
import os

import pytest

from aloka_sandbox.errors import SandboxFaultError
from aloka_sandbox.sandboxes import SANDBOXES, choose_sandbox
from tests.support.parts import need

MAY_BUILD_IMAGES = [pytest.mark.slow, pytest.mark.timeout(1500)]


@functools.cache
def working_sandbox(name):
    if name == "docker":
        # Imported here because the confinement suite also runs where the Docker SDK is not.
        from tests.support.images import bot_image

        os.environ["ALOKA_BOT_IMAGE"] = bot_image()
    try:
        return choose_sandbox(name)
    except SandboxFaultError as error:
        need(False, str(error))


@pytest.fixture(scope="session")
def sandbox():
    return working_sandbox("bubblewrap")


@pytest.fixture(
    scope="session",
    params=[
        pytest.param(name, marks=MAY_BUILD_IMAGES if name == "docker" else []) for name in SANDBOXES
    ],
)
def any_sandbox(request):
    return working_sandbox(request.param)
