"""The confinement suite in a folder of its own, to be run by a Python that has no pytest."""

import importlib.util
import re
import shutil
from pathlib import Path

from tests.support.parts import CHECKOUT

_MODULES = ("pytest", "_pytest", "py", "pluggy", "iniconfig", "packaging", "pygments")
_FILES = (
    *("sandbox/test_confinement.py", "sandbox/test_bot_process.py", "sandbox/conftest.py"),
    *("sandbox/test_restarting.py", "sandbox/probe.c"),
    *("support/busy_core.py", "support/parts.py", "support/probes.py", "support/sandboxes.py"),
)

PYTEST_ARGUMENTS = (
    *("-B", "-m", "pytest", "tests", "-q", "-k", "bubblewrap"),
    *("-p", "tests.support.sandboxes", "-p", "no:cacheprovider"),
)


def copy_suite(folder, *modules):
    """Readable by every user. `modules` are those that the other Python lacks besides pytest's."""
    for module in (*_MODULES, *modules):
        origin = Path(importlib.util.find_spec(module).origin)
        if origin.name == "__init__.py":
            shutil.copytree(origin.parent, folder / module)
        else:
            shutil.copy(origin, folder)
    for name in _FILES:
        (folder / "tests" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(CHECKOUT / "tests" / name, folder / "tests" / name)
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o755)


def assert_all_passed(output):
    summary = output.strip().splitlines()[-1]
    assert re.match(r"\d+ passed", summary), output
    assert not re.search("skipped|error", summary), output
