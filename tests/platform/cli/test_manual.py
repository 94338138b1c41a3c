"""The manual's examples are run, and its reference is checked against the commands."""

import re
import shlex
import subprocess
import sys

import pytest
import typer

from aloka.cli import build_app
from aloka_engines.dialects import DIALECTS
from aloka_engines.rulesets import RULESETS, Ruleset
from aloka_sandbox.languages import LANGUAGES
from tests.support.bots import arena_with, play, prepare
from tests.support.parts import CHECKOUT, need_program
from tests.support.players import random_game

_BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
_PROGRESS = re.compile(r"^[\d,]+ games: .*\n", re.MULTILINE)


def page(name):
    return (CHECKOUT / "docs" / name).read_text("utf-8")


def example(title):
    """The names that an example of the page on extending defines."""
    (code,) = [code for _, name, code in _BLOCK.findall(page("extending.md")) if name == title]
    names = {}
    exec(code, names)
    return names


@pytest.mark.slow
def test_the_author_s_guide_prints_what_it_shows(author, site):
    """A titled block is a file. In a console block, `...` stands for any text."""
    guide = page("writing-a-bot.md").replace("https://arena.example.org", site.url)
    assert "example.org" not in guide
    token, python = site.token("guide-reader"), shlex.quote(sys.executable)
    for kind, title, text in _BLOCK.findall(guide):
        if kind != "console":
            author.write(title, text)
            continue
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
            program, arguments = command.split(" ", 1)
            program = {"aloka": f"{python} -m aloka", "python": python}[program]
            printed = subprocess.run(
                f"{program} {arguments} 2>&1",
                shell=True,
                cwd=author.folder,
                env=author.environment,
                input=token,
                capture_output=True,
                text=True,
            ).stdout
            pattern = ".*".join(map(re.escape, shown.split("...")))
            assert re.fullmatch(pattern, _PROGRESS.sub("", printed), re.DOTALL), printed


def test_the_reference_names_every_command_and_option():
    sections = dict(
        re.findall(r"^### aloka ([\w-]+)\n(.*?)(?=^#|\Z)", page("commands.md"), re.M | re.S)
    )
    for name, command in typer.main.get_command(build_app()).commands.items():
        options = {option for parameter in command.params for option in parameter.opts}
        missing = {option for option in options if option.startswith("--")} - set(
            re.findall(r"--[\w-]+", sections[name])
        )
        assert not missing, f"docs/commands.md lacks these options of `aloka {name}`"


def test_the_example_ruleset_plays(monkeypatch):
    sprint = Ruleset("sprint", "Sprint Awalé", example("ruleset")["SprintState"])
    monkeypatch.setitem(RULESETS, "sprint", sprint)
    last = random_game("sprint", 1).states()[-1]
    assert (last.ply, last.ending, sum(last.scores)) == (60, "ply-limit", 48)


def test_the_example_language_builds_and_plays(monkeypatch):
    need_program("perl")
    monkeypatch.setitem(LANGUAGES, "perl", example("language")["PERL"])
    arena = arena_with()
    assert arena.builder.self_test("perl").title == "Perl"
    source = r"""
        $| = 1;
        while (<STDIN>) { print "ready\n" if /^game/; print "$1\n" if /^turn \S+ \S+ (\S+)/ }
    """
    games = play(prepare(source, filename="bot.pl", arena=arena), arena=arena)
    assert [game.record.reason for game in games] == ["rules", "rules"]


def test_the_example_dialect_is_found_by_the_trial(monkeypatch):
    monkeypatch.setitem(DIALECTS, "bare", example("dialect")["BareDialect"])
    source = (
        "from aloka_engines import get_ruleset\n"
        "while line := input():\n"
        "    state = line != 'hello' and get_ruleset('awale').start(line)\n"
        "    print(state.legal_moves()[0] if state else line, flush=True)"
    )
    trial = arena_with().trial(prepare(source), "awale")
    assert (trial.passed, trial.dialect) == (True, "bare")
