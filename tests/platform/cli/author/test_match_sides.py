import json

import pytest

from aloka.cli.author.playing.sides import Side
from aloka_sandbox.uploads.options import Option
from tests.support.bots import CODINGAME_BOT, python_bot

OPTIONS = [Option("greed", 1.5, 0, 10), Option("max_depth", 4, 1, 9)]


def values(*settings, declared=OPTIONS):
    return Side.parse("--first", settings).values_for(declared)


def test_each_side_gets_its_own_name_clock_entry_and_options(author, sandbox):
    for name in "ab":
        tell = f"print('{name}', words[4], *sys.argv[1:], end='', file=sys.stderr, flush=True)"
        author.write(f"bot/{name}.py", python_bot(game=tell))
    author.write("bot/aloka.toml", "\n".join(["[options]", *(o.toml_line(2) for o in OPTIONS)]))
    first = [f"--first={each}" for each in ("name=new", "entry=b.py", "option.greed=7", "time=2s")]
    printed = author.run("match", "bot", "bot", "--entry", "a.py", *first, "--games", 2, "--json")
    for game in json.loads(printed)["games"]:
        assert {game["south"]: game["logs"]["S"], game["north"]: game["logs"]["N"]} == {
            "new": "b 2s --greed=7 --max_depth=2",
            "bot": "a 100ms --greed=2 --max_depth=2",
        }


@pytest.mark.slow
def test_a_side_has_its_own_language_and_dialect(author, sandbox):
    bot = author.write("bot.txt", CODINGAME_BOT.replace("0.9", "0"))
    own = "--second", "language=Python 3", "--second", "dialect=CodinGame"
    terms = "--ruleset", "abapa-cg", "--games", 2, "--save", "kept"
    assert "forfeited" not in author.run("match", "house:random", bot, *own, *terms)
    inputs = sorted(path.read_text()[0] for path in author.folder.glob("kept/1-*.input"))
    assert inputs[0].isdigit() and inputs[1] == "g"


@pytest.mark.slow
def test_adjudicated_games_are_counted(author, sandbox):
    match = "match", "house:greedy", "house:random", "--games", 6, "--seed", 1, "--adjudicate"
    result = json.loads(author.run(*match, "--json", "--save", "kept"))
    count = sum(game["reason"] == "adjudicated" for game in result["games"])
    assert result["adjudicated"] == count > 0
    assert f"Adjudicated games: {count} of 6." in author.run("match", "--resume", "kept")


@pytest.mark.parametrize(
    "typed",
    ["option.greed=2.5", " Option.Greed = 2,5 ", "options.greed='2.50'", "option.greed=25e-1"],
)
def test_a_value_is_read_as_people_type_it(typed):
    assert values(typed) == {"greed": 2.5}


def test_a_whole_option_stays_whole():
    assert repr(values("option.max-depth=3.0")) == "{'max_depth': 3}"


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (["greed=2"], "--first greed=2: There is no key 'greed'.* option.NAME"),
        (["time"], "--first time: Write KEY=VALUE"),
        (["name= "], "Write KEY=VALUE"),
        (["name=a\x1bb"], "one line of plain text"),
        (["name=" + "a" * 101], "at most 100"),
        (["entry=" + "a" * 1000], "at most 1,000"),
        (["time=fast"], "--first time=fast: .*not a time control"),
        (["time=1s", "time=2s"], "time is given twice"),
        (["dialect=xboard"], "no dialect 'xboard'"),
        (["language=zig"], "no language 'zig'"),
        (["option.greed=lots"], "--first option.greed=lots: .* is a number"),
        (["option.greed=nan"], "is a number"),
        (["option.greed=1e999"], "is a number"),
        (["option.greed=1,500"], "Write 1.500 or 1500"),
        (["option.greed=11"], "greed goes from 0 to 10, so it cannot be 11"),
        (["option.greed=1", "option.GREED=2"], "greed is given twice"),
        (["option.max_depth=2.5"], "max_depth is a whole number, so it cannot be 2.5"),
        (["option.speed=1"], "no option 'speed'. Its options are greed, max_depth"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_setting_is_refused_by_name(settings, words):
    with pytest.raises(ValueError, match=words):
        values(*settings)


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        ("house:random", "--second: house:random is a house bot"),
        ("bot.py", "--second, bot.py: It has no option 'a'. Options are declared under [options]"),
    ],
)
def test_a_bot_without_options_takes_none(author, sandbox, bot, words):
    author.write("bot.py", python_bot())
    assert words in author.quick_refusal("match", "house:random", bot, "--second", "option.a=1")
