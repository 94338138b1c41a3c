"""An author at a terminal, with a home folder of their own."""

import os
import subprocess
import sys
import tempfile
from contextlib import chdir
from unittest import mock

import pytest
from typer.testing import CliRunner

from aloka.cli import build_app
from aloka.cli.errors import CommandError

_DATA = tempfile.TemporaryDirectory(prefix="aloka-test-author-")
"""Shared, so that the house bots are built once."""


class Author:
    def __init__(self, folder):
        self.folder = folder
        self.environment = {
            **{name: value for name, value in os.environ.items() if "DJANGO" not in name},
            "ALOKA_DATA": _DATA.name,
            "XDG_CONFIG_HOME": str(folder / "config"),
            "NO_PROXY": "127.0.0.1",
            "COLUMNS": "100",
        }

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return name

    def spawn(self, *arguments, **settings):
        return subprocess.Popen(
            [sys.executable, "-m", "aloka", *map(str, arguments)],
            cwd=self.folder,
            env=self.environment | settings,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,
        )

    def run(self, *arguments, stdin="", **settings):
        """What a command that succeeds prints on standard output."""
        process = self.spawn(*arguments, **settings)
        output, errors = process.communicate(stdin)
        assert process.returncode == 0, errors
        return output

    def refusal(self, *arguments, stdin="", **settings):
        """What a command that fails prints on standard error."""
        process = self.spawn(*arguments, **settings)
        _, errors = process.communicate(stdin)
        assert process.returncode == 1, errors
        assert "aloka/cli" not in errors, "It printed a traceback"
        return errors

    def quick_refusal(self, *arguments):
        """As `refusal`, in this process. A command that is refused prints nothing else."""
        with (
            chdir(self.folder),
            mock.patch.dict(os.environ, self.environment),
            mock.patch("signal.signal"),
        ):
            result = CliRunner().invoke(build_app(), arguments)
        assert isinstance(result.exception, CommandError), result.exception or result.output
        assert not result.stdout
        return str(result.exception)


@pytest.fixture
def author(tmp_path):
    return Author(tmp_path)
