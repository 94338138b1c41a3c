import json
import os
import re
import signal
import tomllib

import pytest

from tests.support.bots import c_bot

pytestmark = pytest.mark.usefixtures("sandbox")

TOML = """[options]
nerve = {default = 1.0, min = 0, max = 10}
fixed = {default = 2, min = 2, max = 2}
"""
READS_NERVE = """
static double nerve;
__attribute__((constructor)) static void start(int n, char **a) { nerve = atof(a[1] + 8); }
"""


def bot_with(author, turn, toml=TOML):
    author.write("bot/main.c", c_bot(top=READS_NERVE, turn=turn))
    author.write("bot/aloka.toml", toml)
    return "bot"


SOONER = 'static int t; if (++t > 1 + 2 * nerve) { strcpy(move, "resign"); t = 0; }'
"""The side with less nerve resigns sooner."""


def test_it_prints_better_values_that_can_be_pasted(author):
    text = author.run("tune", bot_with(author, SOONER), "--games", 30, "--seed", 1, "--jobs", 2)
    assert "The tuned values beat the defaults." in text
    pasted = tomllib.loads(re.search(r"\[options\]\n.*\n.*", text)[0])["options"]
    assert pasted["nerve"].pop("default") > 2
    assert pasted == {"nerve": {"min": 0, "max": 10}, "fixed": {"default": 2, "min": 2, "max": 2}}


@pytest.mark.slow
def test_a_seed_gives_the_same_json_on_any_number_of_jobs(author):
    terms = "--games", 40, "--check-games", 2, "--seed", 1, "--openings", "book", "--adjudicate"
    one, two = (
        json.loads(author.run("tune", bot_with(author, SOONER), *terms, "--jobs", jobs, "--json"))
        for jobs in (1, 2)
    )
    assert one == two
    assert (one["games"], one["match"]["games"], one["verdict"]) == (40, 2, "unclear")
    assert one["options"]["nerve"] > 2


@pytest.mark.slow
def test_forfeits_are_reported_with_their_values(author):
    bot = bot_with(author, 'if (nerve > 1.5) { fputs("too bold", stderr); exit(3); }')
    text = author.run("tune", bot, "--games", 8, "--check-games", 0, "--seed", 1)
    assert "bot forfeited 8 of 8 tuning games (crash), with nerve 3.5." in text
    assert "too bold" in text and "No whole match has compared them" in text


@pytest.mark.slow
def test_a_bot_that_ignores_its_options_keeps_its_defaults(author):
    result = json.loads(author.run("tune", bot_with(author, ""), "--games", 8, "--json"))
    assert result["options"] == {"nerve": 1.0, "fixed": 2}
    assert (result["verdict"], result["match"]) == ("unchanged", None)


@pytest.mark.slow
def test_ctrl_c_gives_the_values_so_far(author):
    terms = "--games", 20_000, "--jobs", 2, "--json"
    process = author.spawn("tune", bot_with(author, SOONER), *terms, FORCE_COLOR="1", TERM="xterm")
    while "nerve=" not in os.read(process.stderr.fileno(), 4096).decode(errors="replace"):
        assert process.poll() is None
    os.killpg(process.pid, signal.SIGINT)
    printed, errors = process.communicate()
    result = json.loads(printed)
    assert (process.returncode, result["verdict"]) == (130, None)
    assert result["games"] > 0 and result["options"]["nerve"] > 1
    assert "Traceback" not in errors


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("house:random",), "house:random has no options to tune. Declare them"),
        (("bot",), "the option 'nerve' has min = 11, above its max = 10"),
        (("bot", "--games", "7"), "must be even"),
        (("bot", "--check-games", "-2"), "--check-games: The number of games"),
        (("bot", "--jobs", "0"), "at least 1"),
    ],
)
def test_bad_input_gets_a_sentence(author, arguments, words):
    bot_with(author, "", TOML.replace("min = 0", "min = 11"))
    assert words in author.quick_refusal("tune", *arguments, "--json")
