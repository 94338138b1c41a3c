import re

import pytest

from aloka.cli.author.replay_text import describe_game, draw_board
from aloka_engines import get_ruleset
from aloka_engines.records import GameRecord
from aloka_engines.records.json_lines import write_json_line
from aloka_engines.records.ogn import write_ogn
from aloka_engines.rulesets import RULESETS
from tests.support.parts import reference_file
from tests.support.players import random_game

OUTER_ROWS = ("4-" * 8 + "0-" * 8) * 2 + "S"


def test_perft_counts_by_first_move(author):
    assert author.run("perft", 2) == "A 6\nB 6\nC 6\nD 6\nE 6\nF 6\ntotal 36\n"
    assert author.run("perft", 0) == "total 1\n"
    printed = author.run("perft", 4, "--ruleset", "MWESO", "--position", OUTER_ROWS.lower())
    assert printed.endswith("\ntotal 2701\n")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("perft", "--", "-1"), "cannot be negative"),
        (("perft", "2", "--position", "4-4-S"), "is no awale position"),
        (("perft", "2", "--ruleset", "go"), "no ruleset 'go'"),
        (("replay", "missing.ogn"), "Cannot read missing.ogn"),
        (("replay", "."), "Cannot read ."),
        (("replay", "illegal.jsonl"), "Game 1: On move 2"),
        (("replay", "one.jsonl", "--game", "2"), "no game 2: the file holds 1"),
    ],
)
def test_bad_input_gets_a_sentence(author, arguments, words):
    author.write("illegal.jsonl", '{"ruleset": "awale", "moves": ["A", "A"]}')
    author.write("one.jsonl", '{"ruleset": "awale", "moves": ["A"]}')
    assert words in author.quick_refusal(*arguments)


def test_each_game_of_every_ruleset_ends_on_its_score(author):
    records = [random_game(ruleset, 1) for ruleset in RULESETS]
    printed = author.run("replay", "-", stdin="".join(map(write_json_line, records)))
    games = re.split(r"\n(?=Game \d)", printed)
    assert [game.split()[-1] for game in games] == ["{}-{}".format(*r.scores) for r in records]


def test_one_game_of_an_ogn_file_is_shown_board_by_board(author):
    records = [random_game("abapa", seed) for seed in (1, 2)]
    name = author.write("games.ogn", "\n".join(map(write_ogn, records)))
    printed = author.run("replay", name, "--game", 2, "--boards")
    assert printed.startswith("Game 2: ")
    assert printed.count("A  B  C  D  E  F") == len(records[1].moves) + 1


def test_a_file_from_auale_is_shown(author):
    sample = reference_file("sample.ogn")
    result = re.search(r'Result "(.*)"', sample.read_text("utf-8-sig"))[1]
    assert author.run("replay", sample).split()[-1] == result


def test_names_are_printed_safely_in_any_encoding(author):
    record = GameRecord("awale", south="Kɔkɔ\x1b[2J\nGame 9", moves=[])
    name = author.write("game.jsonl", write_json_line(record))
    printed = author.run("replay", name, PYTHONIOENCODING="ascii")
    assert printed.startswith(r"Game 1: K\u0254k\u0254\x1b[2J Game 9 (South)")
    assert printed.endswith("Unfinished: 0-0\n")


def test_a_warning_and_a_comment_s_escape_codes_are_printed_as_text(author):
    text = '[Result "\x1b]0;x\x07"]\n1. F {\x1b[2J\x9b31m} f'
    output, errors = author.spawn("replay", "-", "--ruleset", "Awalé").communicate(text)
    assert r"\x1b[2J\x9b31m" in output and "Awalé" in output
    assert errors.startswith(r"Warning: Game 1: The file says '\x1b]0;x\x07'")


def test_a_move_shows_its_capture_time_and_comment():
    start = "0-0-0-0-0-1-1-4-0-0-0-0-21-21-S"
    record = GameRecord("awale", start=start, moves=["F"], times_ms=[41.5], comments=["mine"])
    lines = [" ".join(line.split()) for line in describe_game(record, 1, every_board=False)]
    assert "1. South F +2 41.5 ms mine" in lines


def test_the_result_names_the_winner_and_gives_its_seeds_first():
    start = "1-0-0-0-0-0-0-0-0-0-0-0-19-28-S"
    record = GameRecord("awale", south="ant", north="bee", start=start, result="N")
    assert list(describe_game(record, 1, every_board=False))[-2:] == [
        "ant (South) has no legal move.",
        "bee (North) wins by 28 seeds to 20. Seeds, South-North: 20-28",
    ]


def test_odd_spaces_in_a_detail_do_not_hide_its_seat():
    record = GameRecord("awale", north="bee", result="S", detail=" North\xa0resigned ")
    assert "bee (North) resigned." in describe_game(record, 1, every_board=False)


def test_the_mweso_board_is_drawn_as_south_sees_it():
    pits = dict.fromkeys(get_ruleset("mweso").pit_names, 0)
    pits |= {"A": 1, "H": 2, "I": 3, "P": 4, "a": 5, "h": 6, "i": 7, "p": 36}
    state = get_ruleset("mweso").start("-".join(map(str, pits.values())) + "-S")
    assert [" ".join(line.split()) for line in draw_board(state) if "+" not in line] == [
        "h g f e d c b a",
        "i j k l m n o p",
        "| 6 0 0 0 0 0 0 5 | North 54",
        "| 7 0 0 0 0 0 0 36 |",
        "| 4 0 0 0 0 0 0 3 |",
        "| 1 0 0 0 0 0 0 2 | South 10",
        "P O N M L K J I",
        "A B C D E F G H",
    ]


@pytest.mark.parametrize(("result", "words"), [("S", "wins"), ("draw", "Drawn")])
def test_an_adjudicated_game_and_unequal_times_are_shown_as_such(result, words):
    terms = {"time_control": "10ms", "north_time_control": "1s", "reason": "adjudicated"}
    lines = list(describe_game(GameRecord("awale", result=result, **terms), 1, False))
    assert lines[0].endswith("10ms against 1s")
    assert f"{words} by adjudication" in lines[-1]
    assert lines[-1].endswith(" 0-0")
