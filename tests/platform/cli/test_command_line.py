"""What all commands share: help, completion, and other operating systems."""

import json
import re
import subprocess
import sys
import tomllib

import pytest
import typer
from typer.testing import CliRunner

from aloka.cli import COMMANDS, build_app
from tests.support.parts import CHECKOUT
from tests.support.servers import free_port

# The standard library is loaded as it is, since it chooses its own modules by the system.
ELSEWHERE = """
import builtins, sys, sysconfig
import platformdirs, requests, rich.console, typer
from aloka.cli import main

LINUX_ONLY = {"fcntl", "grp", "pwd", "pyseccomp", "resource", "termios", "ctypes", "select"}
HEAVY = {"celery", "django", "docker"} | (set() if sys.argv[1] == "rate" else {"numpy"})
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


def help_of(*words):
    result = CliRunner().invoke(build_app(), [*words, "--help"])
    assert result.exit_code == 0
    return result.stdout


@pytest.mark.parametrize("name", [entry.name for entry in COMMANDS])
def test_help_has_an_example(name):
    assert f"aloka {name}" in " ".join(help_of(name).partition("Example")[2].split())


@pytest.mark.parametrize("words", [[], *([entry.name] for entry in COMMANDS)], ids=str)
def test_help_explains_every_option_and_names_no_internal_type(words):
    group = typer.main.get_command(build_app())
    command = group.commands[words[0]] if words else group
    shown = help_of(*words)

    assert not re.search(r"[<>{}]|\b(TEXT|INTEGER|BOOL|PATH|None|True|False)\b", shown)
    for parameter in command.params:
        # A long line is broken at a space or after a hyphen.
        assert "".join(parameter.help.split()) in "".join(shown.split())
        if getattr(parameter, "is_flag", False):
            assert " / ".join(parameter.opts + parameter.secondary_opts) + "  " in shown
        else:
            assert re.fullmatch(r"N|[A-Z][A-Z0-9,.]+", parameter.metavar)
            name = parameter.opts[0] if parameter.param_type_name == "option" else ""
            assert f" {name} {parameter.metavar} " in shown


def test_help_gives_defaults_and_both_forms_of_a_switch():
    assert "Default: 8000." in help_of("web")
    assert "--enable / --disable" in help_of("user")


def test_help_groups_the_commands_by_who_uses_them():
    groups = re.findall(r"^For (\w+).*:\n((?:  .*\n)+)", help_of(), re.MULTILINE)
    listed = {users: re.findall(r"^  (\w[\w-]*)", rows, re.MULTILINE) for users, rows in groups}
    assert listed == {
        "authors": [
            "new",
            "check",
            "match",
            "tune",
            "replay",
            "analyse",
            "rate",
            "perft",
            "login",
            "submit",
            "challenge",
            "games",
        ],
        "organisers": ["tournament", "user"],
        "operators": [
            "serve",
            "web",
            "worker",
            "worker-key",
            "scheduler",
            "doctor",
            "backup",
            "restore",
            "image",
            "libraries",
        ],
    }


def test_the_command_alone_prints_its_help():
    result = CliRunner().invoke(build_app(), [])
    assert (result.exit_code, result.stdout) == (2, help_of())


def test_a_mistake_in_the_words_is_told_with_the_usage():
    result = CliRunner().invoke(build_app(), ["match", "mybot"], prog_name="aloka")
    assert result.exit_code == 2
    assert "Usage: aloka match [OPTIONS] BOT OPPONENT" in result.stderr
    assert "Missing argument 'OPPONENT'" in result.stderr


def test_the_version_is_the_project_s_on_every_system(author):
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    assert author.run("--version") == f"aloka {project['version']}\n"
    assert run_elsewhere(author, "--version") == f"aloka {project['version']}\n"


def test_the_portable_commands_import_nothing_that_only_linux_has(author):
    closed = f"http://127.0.0.1:{free_port()}"
    author.write("config/aloka/login.json", json.dumps({"url": closed, "token": "t"}))
    author.write("game.ogn", "1. F f")
    runs = {
        ("new", "bot"): "Wrote main.py",
        ("rate", author.write("games.csv", "south,north,result\nama,kofi,S")): "provisional",
        ("perft", "2"): "total 36",
        ("replay", "game.ogn"): "Unfinished",
        ("login", closed, "--token", "t"): "Cannot reach",
        ("submit", "bot", "--dialect", "aloka"): "Cannot reach",
        ("challenge", "bot", "house:greedy"): "Cannot reach",
        ("games", "losses"): "Cannot reach",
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
        ("aloka match house:c", ["house:champion"]),
        ("aloka check bot --ruleset ab", ["abapa", "abapa-cg"]),
        ("aloka new bot --language j", ["java", "javascript"]),
    ],
)
def test_the_shell_completes_commands_and_values(author, typed, offered):
    shell = {"COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    assert author.run(_ALOKA_COMPLETE="complete_bash", **shell).split() == offered
