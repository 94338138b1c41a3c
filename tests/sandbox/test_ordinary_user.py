"""A root worker and an ordinary one confine by different means, so root tests both."""

import os
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.support.confinement import PYTEST_ARGUMENTS, assert_all_passed, copy_suite
from tests.support.parts import need

SYSTEM_PYTHON = "/usr/bin/python3"
"""Root's own may lie under /root, where no other user can run it."""
USER = 54321


@pytest.mark.slow
def test_the_confinement_suite_passes_as_an_ordinary_user(sandbox):
    need(os.geteuid() == 0, "the suite has already run as an ordinary user")
    recent = Path(SYSTEM_PYTHON).exists() and not subprocess.call(
        [SYSTEM_PYTHON, "-c", "import tomllib"]
    )
    need(recent, f"{SYSTEM_PYTHON} is not Python 3.11 or later")
    with tempfile.TemporaryDirectory() as name:
        copy_suite(Path(name), "aloka_sandbox", "pyseccomp")
        os.chown(name, USER, USER)
        done = subprocess.run(
            [SYSTEM_PYTHON, *PYTEST_ARGUMENTS, "--basetemp", f"{name}/scratch"],
            cwd=name,
            env={"PATH": "/usr/bin:/bin", "CI": "1"},
            user=USER,
            group=USER,
            extra_groups=[],
            capture_output=True,
            text=True,
        )
    assert_all_passed(done.stdout + done.stderr)
