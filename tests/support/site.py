"""A real site, run by the `aloka` command in processes of its own, and used as its users do."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from functools import cache, cached_property
from pathlib import Path

import pytest
import requests

from tests.support.servers import free_port, wait_for

ALOKA = (sys.executable, "-m", "aloka")
_OF_THE_TABLES = ("DATABASE_URL", "DATABASE_URL_FILE", "PYTHONPATH")
_BLANK = tempfile.TemporaryDirectory(prefix="aloka-test-blank-")


class Site:
    """`with Site(folder, **settings) as site` serves it.

    Unless a test asks otherwise, its ladder is off, and the load of other tests starves no game.
    """

    def __init__(self, folder, *arguments, command=ALOKA, **settings):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data = self.folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = command
        self.arguments = arguments
        self.environment = {
            **{name: value for name, value in os.environ.items() if "DJANGO" not in name},
            "ALOKA_DATA": str(self.data),
            "ALOKA_LADDER": "off",
            "ALOKA_MAX_STARVED_PERCENT": "100",
            **settings,
        }
        self.processes = []
        self.http = requests.Session()
        self.http.trust_env = False

    def __enter__(self):
        try:
            self.serve()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *exception):
        self.stop()

    def serve(self):
        if self._is_new_on_sqlite():
            self.data.mkdir(0o700)
            shutil.copy(_migrated_database(), self.data)
        self.server = self.spawn("serve", "--port", str(self.port), *self.arguments)
        self.wait_until_up(self.server)
        return self.server

    def _is_new_on_sqlite(self):
        is_usual = self.command == ALOKA and self.environment["ALOKA_DATA"] == str(self.data)
        is_same = all(self.environment.get(name) == os.environ.get(name) for name in _OF_THE_TABLES)
        return is_usual and is_same and not self.data.exists()

    def spawn(self, *arguments, **settings):
        """Start a command that keeps running. What it prints goes to `output`."""
        with (self.folder / "output").open("a") as output:
            process = subprocess.Popen(
                [*self.command, *arguments],
                env=self.environment | settings,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        self.processes.append(process)
        return process

    def wait_until_up(self, process):
        def is_up():
            assert process.poll() is None, self.output
            try:
                return self.http.get(f"{self.url}/healthz", timeout=30).ok
            except requests.ConnectionError:
                return False

        wait_for(is_up, "the site")

    def stop(self):
        for process in self.processes:
            process.send_signal(signal.SIGTERM)
        while self.processes:
            self.processes.pop().wait()

    @property
    def output(self):
        return (self.folder / "output").read_text()

    def run(self, *arguments, check=True, **settings):
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.environment | settings,
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def python(self, code, **settings):
        """Start `code` with the site's settings, and with pipes to talk to it."""
        start = "from aloka.cli.site.startup import set_up_django; set_up_django()\n"
        return subprocess.Popen(
            [sys.executable, "-u", "-c", start + code],
            env=self.environment | settings,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def token(self, name, *, organiser=False):
        return self.run("user", name, "--token", *["--organiser"] * organiser).stdout.strip()

    @cached_property
    def organiser_token(self):
        return self.token("referee", organiser=True)

    def get(self, path, token=None, **query):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return _checked(self.http.get(f"{self.url}/api/v1/{path}", params=query, headers=headers))

    def get_all(self, path, **query):
        items = []
        while page := self.get(path, limit=1000, offset=len(items), **query)["items"]:
            items += page
        return items

    def post(self, path, token=None, **request):
        headers = {"Authorization": f"Bearer {token or self.organiser_token}"}
        return _checked(self.http.post(f"{self.url}/api/v1/{path}", headers=headers, **request))

    def upload(self, name, filename, content, *, ruleset="awale", token=None, **fields):
        """The version, once its build is over."""
        form = {"bot": name, "ruleset": ruleset, **fields}
        version = self.post("versions", token, data=form, files={"file": (filename, content)})
        return self.built(version["id"], token)

    def built(self, version_id, token=None):
        def finished():
            version = self.get(f"versions/{version_id}", token or self.organiser_token)
            return version if version["status"] != "building" else None

        return wait_for(finished, f"the build of version {version_id}", pause=0.2)

    def house_version(self, name, ruleset="awale"):
        found = self.get("bots", ruleset=ruleset, name=f"house:{name}")["items"]
        return found[0]["active_version"]

    def start_tournament(self, entrants, **terms):
        """`entrants` are version ids."""
        defaults = {
            "name": "Cup",
            "ruleset": "awale",
            "format": "round-robin",
            "games_per_match": 2,
        }
        made = self.post("tournaments", json=defaults | terms | {"entrants": entrants})
        return self.post(f"tournaments/{made['id']}/start")

    def finished(self, tournament, seconds=240):
        def over():
            now = self.get(f"tournaments/{tournament['id']}")
            return now if now["status"] == "finished" else None

        return wait_for(over, f"the end of tournament {tournament['id']}", seconds, pause=0.3)


@cache
def _migrated_database():
    """It halves the start of a site. The tests of installing start theirs from nothing."""
    site = Site(_BLANK.name)
    with site.python("from aloka.migrating import migrate; migrate()") as process:
        assert process.wait() == 0
    return site.data / "aloka.sqlite3"


def _checked(response):
    assert response.ok, f"{response.status_code}: {response.text}"
    return response.json()


@pytest.fixture(scope="session")
def site(tmp_path_factory, sandbox):
    """One site on the default stack, shared by all tests: choose names that no other test uses."""
    with Site(tmp_path_factory.mktemp("site")) as shared:
        yield shared
