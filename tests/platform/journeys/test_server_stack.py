import os
import subprocess
import sys

import pytest

from tests.support.parts import CHECKOUT

WITH_A_DATABASE = ("tests/tournaments/services", "tests/platform/api")


@pytest.mark.slow
def test_the_service_tests_pass_on_postgresql_and_redis(server_stack):
    servers = {f"ALOKA_TEST_{name}": url for name, url in server_stack.items()}
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *WITH_A_DATABASE],
        cwd=CHECKOUT,
        env=os.environ | servers,
        capture_output=True,
        text=True,
    )

    assert done.returncode == 0, done.stdout + done.stderr
    assert " passed" in done.stdout and " skipped" not in done.stdout
