"""The rules against counts and games that other programs produced."""

import csv
import json
import random
from pathlib import Path

import pyspiel
import pytest

from aloka_engines import get_ruleset
from aloka_engines.perft import perft, perft_by_move
from aloka_engines.records import GameRecord
from tests.support.parts import reference_file

OUTER_ROWS = ("4-" * 8 + "0-" * 8) * 2 + "S"


@pytest.mark.parametrize(
    ("name", "position", "counts"),
    [
        ("awale", None, [6, 36, 190, 1014, 5219, 27332, 139157, 711414]),
        ("mweso", OUTER_ROWS, [8, 64, 416, 2701, 19274]),
        ("omweso", OUTER_ROWS, [8, 64, 419, 2731, 20113]),
        ("omweso", "2-" * 32 + "S", [20, 86, 767, 5498]),
    ],
)
def test_move_tree_counts(name, position, counts):
    state = get_ruleset(name).start(position)
    assert [perft(state, depth) for depth in range(len(counts) + 1)] == [1, *counts]
    by_move = perft_by_move(state, 3)
    assert (list(by_move), sum(by_move.values())) == (state.legal_moves(), counts[2])


@pytest.mark.slow
def test_the_awale_move_tree_at_nine_plies():
    assert perft(get_ruleset("awale").start(), 9) == 3_592_872


@pytest.mark.parametrize(("name", "count"), [("mweso", 42), ("omweso", 40)])
def test_games_computed_by_a_separate_program(name, count):
    lines = (Path(__file__).parent / "data" / f"{name}-games.jsonl").read_text().splitlines()
    assert len(lines) == count
    for game in map(json.loads, lines):
        states = GameRecord(name, moves=game["moves"].split()).states()
        assert (states[-1].position, states[-1].result) == (game["position"], game["result"])
        choices = {str(n): state.position for n, state in enumerate(states) if state.in_hand}
        assert choices == game.get("choices", {})


def test_human_tournament_games():
    with reference_file("awale-human-games.tsv").open() as file:
        games = list(csv.DictReader(file, delimiter="\t"))
    assert len(games) == 8
    for game in games:
        last = GameRecord("awale", moves=list(game["moves"])).states()[-1]
        assert (last.position, last.result or "unfinished") == (game["position"], game["result"])


@pytest.mark.parametrize("games", [100, pytest.param(2000, marks=pytest.mark.slow)])
def test_abapa_agrees_with_openspiel(games):
    chance, oware, endings = random.Random(games), pyspiel.load_game("oware"), set()
    for _ in range(games):
        ours, theirs = get_ruleset("abapa").start(), oware.new_initial_state()
        while not theirs.is_terminal():
            actions = {theirs.action_to_string(action): action for action in theirs.legal_actions()}
            assert ours.legal_moves() == list(actions)
            move = chance.choice(list(actions))
            ours = ours.play(move)
            theirs.apply_action(actions[move])
            _, scores, pits = theirs.observation_string(0).split("|")
            assert ours.scores == tuple(map(int, scores.split()))
            assert ours.pits == tuple(map(int, pits.split()))
        assert ours.result == {1: "S", -1: "N", 0: "draw"}[theirs.returns()[0]]
        endings.add(ours.ending)
    assert endings == {"majority", "no-move", "repetition"}
