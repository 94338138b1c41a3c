"""What each release has left in `tests/releases`, for all later ones to open."""

import json
import subprocess
import zipfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tests.support.parts import CHECKOUT, need, need_program

FOLDER = CHECKOUT / "tests" / "releases"
COMMITS = {"1.0.0": "f7bc052"}
_PACKAGES = ("engines", "sandbox", "tournaments", "platform")


@dataclass(frozen=True)
class Release:
    folder: Path

    @property
    def backup(self):
        return self.folder / "site.backup"

    @cached_property
    def facts(self):
        """What the site said of itself when it was made."""
        return json.loads((self.folder / "facts.json").read_text())

    def interface(self, kind):
        """What programs could rely on. `tests.releases.interface` has the kinds."""
        return json.loads((self.folder / f"{kind}.json").read_text())

    def unpack_data(self, target):
        with zipfile.ZipFile(self.folder / "data.zip") as data:
            data.extractall(target)


def releases():
    """The oldest first."""
    folders = [path.parent for path in FOLDER.glob("*/facts.json")]
    folders.sort(key=lambda folder: [int(number) for number in folder.name.split(".")])
    return [Release(folder) for folder in folders]


def source_of_release(release, target):
    """Unpacks it from the history, and gives the `PYTHONPATH` that imports it."""
    git = [need_program("git"), "-C", CHECKOUT, "archive", COMMITS[release], *_PACKAGES]
    archive = subprocess.run(git, capture_output=True)
    need(archive.returncode == 0, f"commit {COMMITS[release]} is not in this checkout's history")
    target.mkdir(exist_ok=True)
    subprocess.run([need_program("tar"), "-xC", target], input=archive.stdout, check=True)
    return ":".join(str(target / package) for package in _PACKAGES)
