"""Outside parts that tests need: missing ones skip a test, except in CI, where they fail it."""

import os
import shutil
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]


def need(available, reason):
    if available:
        return
    if os.environ.get("CI"):
        pytest.fail(f"CI must not skip: {reason}", pytrace=False)
    pytest.skip(reason)


def need_program(name):
    path = shutil.which(name)
    need(path, f"{name} is not installed")
    return path


def reference_file(name):
    """Reference data that is not ours to ship. It is looked for beside the checkout."""
    folder = Path(os.environ.get("ALOKA_TEST_DATA", CHECKOUT.parent / "shared" / "data"))
    need((folder / name).is_file(), f"{name} is not in the folder that ALOKA_TEST_DATA names")
    return folder / name
