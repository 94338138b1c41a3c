"""Fixtures that give a working sandbox."""

import functools

import pytest

from aloka_sandbox.errors import SandboxFaultError
from aloka_sandbox.sandboxes import SANDBOXES, choose_sandbox
from tests.support.parts import need


@functools.cache
def working_sandbox(name):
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
        pytest.param(name, marks=[pytest.mark.slow] if name == "docker" else [])
        for name in SANDBOXES
    ],
)
def any_sandbox(request):
    return working_sandbox(request.param)
