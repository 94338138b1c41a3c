import os
import subprocess
import sys

import pytest

from tests.support.parts import CHECKOUT, need

WITH_A_DATABASE = ("tournaments", "platform/accounts", "platform/api", "platform/pages")


@pytest.mark.slow
@pytest.mark.timeout(2400)
def test_the_tests_with_a_database_pass_on_postgresql_and_redis(server_stack):
    servers = {f"ALOKA_TEST_{name}": url for name, url in server_stack.items()}
    plugins = ["-p", "no:cacheprovider", "-p", "tests.support.on_postgresql"]
    folders = [f"tests/{folder}" for folder in WITH_A_DATABASE]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", *plugins, *folders],
        cwd=CHECKOUT,
        env=os.environ | servers,
        capture_output=True,
        text=True,
    )

    assert done.returncode == 0, done.stdout + done.stderr
    need(" skipped" not in done.stdout, done.stdout)
