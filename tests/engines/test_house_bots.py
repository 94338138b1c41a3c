import hashlib
import itertools

import pytest

from aloka_engines import get_ruleset
from aloka_engines.house import HOUSE_BOTS, house_source, search_bot
from aloka_engines.referee.game import Side, play_game
from aloka_engines.referee.pairs import plan_pair
from aloka_engines.rulesets import RULESETS
from aloka_engines.time_control import TimeControl
from tests.support.players import PipePlayer, random_game


@pytest.fixture(scope="module")
def house():
    sides = {name: Side(name, PipePlayer(house_source(name))) for name in HOUSE_BOTS}
    yield sides
    for side in sides.values():
        side.dismiss()


def match(first, second, ruleset, pairs, time="100ms"):
    plies = RULESETS[ruleset].opening_plies
    return [
        play_game(setup, *((first, second) if first_is_south else (second, first)))
        for pair in range(pairs)
        for setup, first_is_south in plan_pair(ruleset, TimeControl.parse(time), 1, pair, plies)
    ]


def points(name, records):
    winners = [{"S": record.south, "N": record.north}.get(record.result) for record in records]
    return winners.count(name) + winners.count(None) / 2


@pytest.mark.parametrize(
    ("ruleset", "digest"),
    [
        ("awale", "fc36b9e0d92302f3"),
        ("mweso", "726d62ed45d425f5"),
        ("abapa", "592a201330d269fc"),
        ("abapa-cg", "eca1ec0e5e2fb9cb"),
        ("omweso", "e3bf3f4100e718b9"),
    ],
)
def test_greedy_never_changes_because_it_pins_the_rating_scale(house, ruleset, digest):
    records = match(house["greedy"], house["random"], ruleset, 10)
    moves = repr([record.moves for record in records])
    assert hashlib.sha256(moves.encode()).hexdigest()[:16] == digest
    assert points("greedy", records) > 10


@pytest.mark.parametrize("ruleset", RULESETS)
def test_thinking_bots_play_every_ruleset_and_give_their_lead(house, ruleset):
    for record in match(house["search"], house["greedy"], ruleset, 1, "100ms+3ms"):
        assert record.reason == "rules"
        leads = [comment.split()[0] for comment in record.comments if comment]
        assert leads
        assert all(lead[0] in "+-" and abs(int(lead)) <= 64 for lead in leads)


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", RULESETS)
def test_search_scores_90_percent_against_random_even_with_little_time(house, ruleset):
    assert points("search", match(house["search"], house["random"], ruleset, 50, "7ms")) >= 90


@pytest.mark.parametrize("ruleset", RULESETS)
def test_search_finds_the_value_that_plain_minimax_does(monkeypatch, ruleset):
    def minimax(state, seat, depth):
        if depth == 0 or state.result:
            return search_bot.value(state, seat)
        values = [minimax(state.play(move), seat, depth - 1) for move in state.legal_moves()]
        return max(values) if state.to_move == seat else min(values)

    monkeypatch.setattr(search_bot, "MAX_DEPTH", 3)
    for state in random_game(ruleset, 3).states()[2:-1:2]:
        search = search_bot.Search(3600)
        move, comment = search.reply(state).split(" ", 1)
        best = minimax(state, state.to_move, search.depth)
        assert comment == search.comment(best)
        assert minimax(state.play(move), state.to_move, search.depth - 1) == best


@pytest.mark.parametrize("allowed", [0, 3, 500])
def test_search_tries_no_move_after_its_time_is_up(monkeypatch, allowed):
    # On this clock, trying one move takes a second.
    clock, state = itertools.count(), get_ruleset("mweso").start("2-" * 32 + "S")
    readings = []
    monkeypatch.setattr(
        search_bot, "perf_counter", lambda: readings.append(next(clock)) or readings[-1]
    )
    monkeypatch.setattr(search_bot, "process_time", lambda: readings[-1])
    assert search_bot.Search(allowed).reply(state).split()[0] in state.legal_moves()
    assert readings[-1] == allowed + 1


@pytest.mark.parametrize(
    ("available", "time_control", "most"),
    [(100, "100ms", 60), (2000, "2s", 1800), (10_000, "10s+100ms", 500), (50, "1s+2s", 25)],
)
def test_search_keeps_a_margin(available, time_control, most):
    assert most / 2 < search_bot.thinking_seconds(available, time_control) * 1000 <= most
