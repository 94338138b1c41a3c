"""An author who has not upgraded can still send a bot to a site that has."""

import subprocess
import sys

import pytest

from tests.support.author import Author
from tests.support.bots import python_bot
from tests.support.releases import COMMITS, source_of_release


@pytest.mark.slow
@pytest.mark.parametrize("release", COMMITS)
def test_login_and_submit_of_a_release_work_on_this_site(release, site, tmp_path):
    old = tmp_path / "release"
    author = Author(tmp_path)
    author.environment["PYTHONPATH"] = source_of_release(release, old)
    where = [sys.executable, "-c", "import aloka; print(aloka.__file__)"]
    assert subprocess.check_output(where, env=author.environment, text=True).startswith(str(old))

    token = site.token("latecomer")
    assert "as latecomer" in author.run("login", site.url, "--token", token)
    assert "does not accept this token" in author.refusal("login", site.url, "--token", "no")

    author.write("Ancien/bot.py", python_bot())
    printed = author.run("submit", "Ancien", "--ruleset", "mweso")
    assert printed.startswith(f"Ancien version 1 is ready to play mweso: {site.url}/")
    assert site.get("bots", name="Ancien", owner="latecomer")["items"][0]["active_version"]

    broken = author.write("broken.c", "int main(void) { return oops; }")
    errors = author.refusal("submit", broken, "--name", "Ancien", "--ruleset", "mweso")
    assert "oops" in errors and "Ancien version 2 failed" in errors
    assert "chess" in author.refusal("submit", broken, "--ruleset", "chess")
