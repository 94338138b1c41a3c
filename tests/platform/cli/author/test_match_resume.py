import json
import os
import shutil
import signal

import pytest

from tests.support.author import Author
from tests.support.bots import python_bot
from tests.support.disks import mounted_disk
from tests.support.servers import wait_for

pytestmark = pytest.mark.usefixtures("sandbox")

TERMS = ("--games", "6", "--seed", "3", "--time", "2s", "--first", "option.pick=1")
COMMAND = ("match", "bot", "house:random", *TERMS, "--openings", "lines.txt")


def timeless(printed):
    result = json.loads(printed)
    for game in result["games"]:
        del game["times_ms"], game["starved"]
    del result["starved"]
    return result


def files_in(folder):
    """All but the times of the moves."""
    files = {path.name: path.read_text() for path in folder.iterdir()}
    games = map(json.loads, files.pop("games.jsonl").splitlines())
    return files, [(game["south"], game["seed"], game["moves"]) for game in games]


def saved_games(folder):
    records = folder / "games.jsonl"
    return records.read_bytes().count(b"\n") if records.exists() else 0


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory, sandbox):
    """Saved inside its bot's folder, as by `aloka match . house:random --save kept`."""
    author = Author(tmp_path_factory.mktemp("unbroken"))
    tell = "words[2] == 'S' and print(*sys.argv, file=sys.stderr)"
    author.write("bot/main.py", python_bot(game=tell))
    author.write("bot/aloka.toml", "[options]\npick = {default = 0, min = 0, max = 1}")
    author.write("lines.txt", "A a\nB b\nC c\n")
    author.result = timeless(author.run(*COMMAND, "--save", "bot/kept", "--json"))
    shutil.copytree(author.folder / "bot", author.folder / "original")
    return author


@pytest.fixture
def saved(unbroken):
    shutil.rmtree(unbroken.folder / "bot")
    shutil.copytree(unbroken.folder / "original", unbroken.folder / "bot")
    return unbroken


def edit(path, change):
    path.write_bytes(change(path.read_bytes()))


def lines(count):
    return lambda data: b"".join(data.splitlines(keepends=True)[:count])


@pytest.mark.parametrize(
    "cut",
    [
        pytest.param(lambda data: lines(4)(data)[:-40], id="a torn line"),
        *(
            pytest.param(cut, id=name, marks=pytest.mark.slow)
            for name, cut in {
                "no game": lines(0),
                "half a pair": lines(3),
                "no last line end": lambda data: lines(2)(data)[:-1],
                "zeros, after a power cut": lambda data: lines(2)(data) + bytes(4096),
            }.items()
        ),
    ],
)
def test_a_resumed_match_ends_as_an_unbroken_one(saved, author, cut):
    kept = saved.folder / "bot/kept"
    edit(kept / "games.jsonl", cut)
    for seat in ("south", "north"):
        (kept / f"4-{seat}.log").write_text("From the interrupted game")
    assert timeless(author.run("match", "--resume", kept, "--json")) == saved.result
    assert files_in(kept) == files_in(saved.folder / "original/kept")


def test_the_whole_command_may_be_repeated_and_a_finished_match_is_only_reported(saved):
    records = saved.folder / "bot/kept/games.jsonl"
    before = records.read_bytes()
    again = *COMMAND, "--time", "2000 ms", "--save", "bot/kept", "--resume", "bot/kept/", "--json"
    printed, errors = saved.spawn(*again).communicate()
    assert errors == "The match in bot/kept is already finished.\n"
    assert (timeless(printed), records.read_bytes()) == (saved.result, before)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--games", "8"), "It began with --games 6, which cannot change"),
        (("--time", "100ms", "--seed", "4"), "It began with --time 2s and --seed 3"),
        (("--ruleset", "abapa"), "--ruleset awale"),
        (("--sprt", "0,5"), "no --sprt"),
        (("--adjudicate",), "no --adjudicate"),
        (("--openings", "random"), "other --openings"),
        (("--first", "option.pick=0"), "--first option.pick=1"),
        (("--second", "time=1s"), "no --second"),
        (("bot", "house:greedy"), "with house:random, and house:greedy is another bot"),
        (("--save", "other"), "is saved where it began"),
    ],
)
def test_a_flag_cannot_change_the_match(saved, arguments, words):
    refusal = saved.quick_refusal("match", "--resume", "bot/kept", *arguments)
    assert words in refusal and "bot/kept" in refusal


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        (
            "main.py",
            lambda data: data + b"#",
            "bot has changed since the match began, in 'main.py'",
        ),
        ("kept/match.json", None, "It has no match.json"),
        ("kept/match.json", lambda data: data[:50], "match.json cannot be used. It is not valid"),
        ("kept/match.json", lambda data: data.replace(b'"seed"', b'"s"'), "terms.seed: Field"),
        ("kept/match.json", lambda data: data.replace(b'"A"', b'"Z"'), "cannot be used. On move 1"),
        ("kept/games.jsonl", None, "games.jsonl is missing"),
        ("kept/games.jsonl", lambda data: b"oops\n" + data, "Line 1 of its games.jsonl is not"),
        ("kept/games.jsonl", lambda data: lines(2)(data) + data, "Line 3 of its games.jsonl"),
        ("kept/games.jsonl", lambda data: data.replace(b"\n", b"\r"), "Line 1 of its games.jsonl"),
    ],
)
def test_a_folder_that_cannot_be_resumed_is_named_and_left_alone(saved, name, change, words):
    path, kept = saved.folder / "bot" / name, saved.folder / "bot/kept"
    edit(path, change) if change else path.unlink()
    before = {path: path.read_bytes() for path in kept.iterdir()}
    refusal = saved.quick_refusal("match", "--resume", "bot/kept")
    assert refusal.startswith("Cannot resume bot/kept: ") and words in refusal
    assert {path: path.read_bytes() for path in kept.iterdir()} == before


def test_only_a_folder_is_resumed_and_save_points_to_resume(saved):
    assert "nowhere: There is no such" in saved.quick_refusal("match", "--resume", "nowhere")
    assert "It is not a folder" in saved.quick_refusal("match", "--resume", "lines.txt")
    again = "match", "house:random", "house:random", "--save", "bot/kept"
    assert "go on with: aloka match --resume bot/kept" in saved.quick_refusal(*again)


@pytest.mark.slow
def test_a_sequential_test_is_the_same_after_a_kill_and_ctrl_c(author):
    match = "match", "house:greedy", "house:random", "--sprt", "0,3", "--seed", 1, "--jobs", 2
    kept = author.folder / "kept"
    process = author.spawn(*match, "--save", kept)
    for stop in (signal.SIGKILL, signal.SIGINT):
        before = saved_games(kept)
        wait_for(lambda before=before: saved_games(kept) >= before + 20, "some games")
        os.kill(process.pid, signal.SIGSTOP)
        assert "Another `aloka match`" in author.quick_refusal("match", "--resume", "kept")
        os.kill(process.pid, stop)
        os.kill(process.pid, signal.SIGCONT)
        _, errors = process.communicate()
        process = author.spawn("match", "--resume", "kept", *["--json"] * (stop == signal.SIGINT))
    assert "To go on: aloka match --resume kept" in errors
    printed, errors = process.communicate()
    assert "Resuming kept after" in errors
    result = timeless(printed)
    assert result == timeless(author.run(*match, "--json"))
    assert (result["sprt"]["verdict"], saved_games(kept)) == ("H1", len(result["games"]))


@pytest.mark.slow
def test_a_match_goes_on_after_a_full_disk(author, tmp_path):
    match = "match", "house:greedy", "house:random", "--games", 20, "--seed", 1
    with mounted_disk(tmp_path / "disk") as disk:
        with disk.full():
            assert "No space left" in author.refusal(*match, "--save", "disk/kept")
        with disk.full(but=100_000):
            refusal = author.refusal(*match, "--save", "disk/kept")
        assert "go on with: aloka match --resume disk/kept" in refusal
        assert 0 < saved_games(disk.folder / "kept") < 20
        resumed = author.run("match", "--resume", "disk/kept", "--json")
    assert timeless(resumed) == timeless(author.run(*match, "--json"))
