"""What all commands share: help, completion, and other operating systems."""

import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from aloka.cli import COMMANDS, build_app
from tests.support.servers import free_port

# The standard library is loaded as it is, since it chooses its own modules by the system.
ELSEWHERE = """
import builtins, sys, sysconfig
import platformdirs, requests, rich.console, typer
from aloka.cli import main

LINUX_ONLY = {"fcntl", "grp", "pwd", "pyseccomp", "resource", "termios", "ctypes", "select"}
HEAVY = {"celery", "django", "docker", "numpy"}
real_import = builtins.__import__

def guarded(name, scope=None, *rest, **options):
    if (scope or {}).get("__name__", "").startswith("aloka"):
        assert name.partition(".")[0] not in LINUX_ONLY | HEAVY, f"{scope['__name__']}: {name}"
    return real_import(name, scope, *rest, **options)

builtins.__import__ = guarded
sysconfig.get_config_vars()
sys.platform = "darwin"
main()
"""


def run_elsewhere(author, *arguments):
    done = subprocess.run(
        [sys.executable, "-c", ELSEWHERE, *arguments],
        cwd=author.folder,
        env=author.environment,
        capture_output=True,
        text=True,
    )
    return done.stdout + done.stderr


@pytest.mark.parametrize("name", [entry.name for entry in COMMANDS])
def test_help_has_an_example(name):
    assert (
        f"aloka {name}"
        in CliRunner().invoke(build_app(), [name, "--help"]).output.partition("Example")[2]
    )


def test_the_portable_commands_import_nothing_that_only_linux_has(author):
    closed = f"http://127.0.0.1:{free_port()}"
    author.write("config/aloka/login.json", json.dumps({"url": closed, "token": "t"}))
    author.write("game.ogn", "1. F f")
    runs = {
        ("new", "bot"): "Wrote main.py",
        ("perft", "2"): "total 36",
        ("replay", "game.ogn"): "Unfinished",
        ("login", closed, "--token", "t"): "Cannot reach",
        ("submit", "bot", "--dialect", "aloka"): "Cannot reach",
    }
    assert {run[0] for run in runs} == {entry.name for entry in COMMANDS if not entry.needs_linux}
    for arguments, words in runs.items():
        assert words in run_elsewhere(author, *arguments)


def test_elsewhere_the_other_commands_point_to_docker_or_wsl(author):
    printed = run_elsewhere(author, "match", "house:random", "house:greedy")
    assert "WSL" in printed
    assert "Docker" in printed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("aloka pe", ["perft"]),
        ("aloka match house:s", ["house:search"]),
        ("aloka check bot --ruleset ab", ["abapa", "abapa-cg"]),
        ("aloka new bot --language j", ["java", "javascript"]),
    ],
)
def test_the_shell_completes_commands_and_values(author, typed, offered):
    shell = {"COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    assert author.run(_ALOKA_COMPLETE="complete_bash", **shell).split() == offered
