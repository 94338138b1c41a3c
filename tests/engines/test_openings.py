import pytest

from aloka_engines import get_ruleset
from aloka_engines.referee.game import Side, play_game
from aloka_engines.referee.openings import choose_opening
from aloka_engines.referee.pairs import choose_opening_plies, plan_pair
from aloka_engines.rulesets import RULESETS
from aloka_engines.time_control import TimeControl
from tests.support.players import FirstMovePlayer, random_game

START = get_ruleset("awale").start().position
TIME = TimeControl(100)


def winning_moves(state):
    for move in state.legal_moves():
        after = state.play(move)
        if after.result == state.to_move or (after.in_hand and any(winning_moves(after))):
            yield move


def quiet_sequences(state, plies):
    """By brute force, on the Oware board."""
    longer = [
        (move, *rest)
        for move in (state.legal_moves() if plies else [])
        if (after := state.play(move)).scores == state.scores and not any(winning_moves(after))
        for rest in quiet_sequences(after, plies - 1)
    ]
    return longer or [()]


@pytest.mark.parametrize("name", ["awale", "mweso", "omweso"])
def test_a_hundred_games_of_two_deterministic_bots_share_their_openings_in_pairs(name):
    first, second = Side("first", FirstMovePlayer()), Side("second", FirstMovePlayer())
    openings, starters = set(), set()
    for pair in range(50):
        one, other = (
            play_game(setup, *((first, second) if first_is_south else (second, first)))
            for setup, first_is_south in plan_pair(
                name, TIME, 5, pair, RULESETS[name].opening_plies
            )
        )
        assert (one.south, one.north) == (other.north, other.south)
        assert one.moves[:4] == other.moves[:4]
        openings.add(tuple(one.moves[:4]))
        starters.add(one.south)
    assert len(openings) == 50
    assert starters == {"first", "second"}


@pytest.mark.parametrize("position", [START, "0-3-0-1-2-1-1-0-2-0-4-1-16-17-N"])
def test_every_opening_is_used_before_any_is_used_again(position):
    every = quiet_sequences(get_ruleset("awale").start(position), 4)
    chosen = [choose_opening("awale", position, 4, 9, pair) for pair in range(2 * len(every))]
    assert sorted(chosen[: len(every)]) == sorted(every)
    assert chosen[len(every) :] == chosen[: len(every)]


@pytest.mark.parametrize("name", RULESETS)
def test_openings_capture_nothing_and_leave_no_win_in_one(name):
    played = 0
    for seed in range(40):
        first = state = random_game(name, seed).states()[2]
        for move in choose_opening(name, first.position, 6, seed, seed):
            state, played = state.play(move), played + 1
            assert (state.scores, state.result) == (first.scores, None)
            assert state.in_hand or not any(winning_moves(state))
        assert not state.in_hand
        assert state.ply <= first.ply + 6
    assert played > 100


def test_an_opening_stops_short_where_no_quiet_ply_exists():
    assert choose_opening("awale", "0-0-0-0-0-1-1-0-0-0-0-4-21-21-S", 4, 1, 0) == ()


def test_a_long_opening_of_a_late_pair_is_found_without_listing_them_all():
    assert len(choose_opening("awale", START, 10, 1, 999)) == 10


def test_a_match_seed_gives_the_same_games_for_ever():
    games = plan_pair("awale", TIME, 1, 3, 4)
    assert [(game.setup.seed, game.first_is_south) for game in games] == [
        (543918719, True),
        (1062157787, False),
    ]
    assert choose_opening("awale", START, 4, 1, 3) == ("D", "c", "C", "f")
    assert len({choose_opening("awale", START, 4, seed, 0) for seed in range(20)}) > 15


def test_the_default_opening_suits_the_board_and_the_dialects():
    assert choose_opening_plies("abapa", ["aloka", "uci"]) == 4
    assert choose_opening_plies("omweso", ["aloka", "aloka"]) == 2
    assert choose_opening_plies("abapa-cg", ["aloka", "codingame"]) == 0
    assert choose_opening_plies("abapa-cg", ["codingame"], 3) == 3
    with pytest.raises(ValueError, match="0 to 40 plies, not -1"):
        choose_opening_plies("awale", [], -1)
