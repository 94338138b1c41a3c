"""One small position for each rule of the twelve-pit board."""

import pytest

from aloka_engines import IllegalMove, get_ruleset

all_three = pytest.mark.parametrize("name", ["awale", "abapa", "abapa-cg"])
CHASE = "0-0-0-0-0-1-0-0-0-0-0-1-23-23-S"
ONE_CIRCUIT = "FfAaBbCcDdEe"


def play(name, position, moves=""):
    state = get_ruleset(name).start(position)
    for move in moves:
        state = state.play(move)
    return state


@all_three
@pytest.mark.parametrize(
    ("before", "move", "after"),
    [
        pytest.param(None, "F", "4-4-4-4-4-0-5-5-5-5-4-4-0-0-N", id="sowing"),
        pytest.param(
            "12-0-0-0-0-0-0-0-0-0-0-0-18-18-S",
            "A",
            "0-2-1-1-1-1-1-1-1-1-1-1-18-18-N",
            id="the lifted pit is skipped",
        ),
        pytest.param(
            "0-0-0-0-0-4-1-3-2-1-0-1-18-18-S",
            "F",
            "0-0-0-0-0-0-2-4-0-0-0-1-23-18-N",
            id="captures run back until a pit is not 2 or 3",
        ),
        pytest.param(
            "1-0-0-5-0-0-0-0-0-0-2-1-19-20-N",
            "e",
            "0-0-0-5-0-0-0-0-0-0-0-2-19-22-S",
            id="captures stop at the mover's own row",
        ),
        pytest.param(
            "1-0-0-0-0-2-1-2-0-0-0-0-21-21-S",
            "F",
            "1-0-0-0-0-0-2-3-0-0-0-0-21-21-N",
            id="taking everything takes nothing",
        ),
    ],
)
def test_sowing_and_capturing(name, before, move, after):
    assert play(name, before, move).position == after


@all_three
def test_a_starving_opponent_must_be_fed(name):
    state = play(name, "5-5-0-2-2-0-0-0-0-0-0-0-17-17-S")
    assert state.legal_moves() == ["B", "E"]
    with pytest.raises(IllegalMove, match="gives him none"):
        state.play("A")
    with pytest.raises(IllegalMove, match="pit C is empty"):
        state.play("C")
    with pytest.raises(IllegalMove, match="South is to move"):
        state.play("a")


@all_three
def test_a_player_who_cannot_feed_ends_the_game_and_keeps_his_seeds(name):
    state = play(name, "0-0-0-0-0-1-2-0-0-0-0-0-23-22-S", "F")
    assert state.position == "0-0-0-0-0-0-0-0-0-0-0-0-23-25-N"
    assert (state.result, state.ending) == ("N", "no-move")


@pytest.mark.parametrize(("name", "scores"), [("awale", (23, 25)), ("abapa-cg", (26, 22))])
def test_only_codingame_gives_the_whole_board_to_a_player_with_no_move(name, scores):
    assert play(name, "0-0-0-0-0-0-3-0-0-0-0-0-23-22-S").scores == scores


@pytest.mark.parametrize("name", ["awale", "abapa"])
def test_a_position_that_recurs_ends_the_game(name):
    assert play(name, CHASE, ONE_CIRCUIT[:-1]).result is None
    state = play(name, CHASE, ONE_CIRCUIT)
    assert (state.result, state.ending, state.scores) == ("draw", "repetition", (24, 24))


def test_codingame_ignores_repetition_and_stops_at_200_plies_leaving_the_seeds():
    moves = ONE_CIRCUIT * 17
    assert play("abapa-cg", CHASE, moves[:199]).result is None
    state = play("abapa-cg", CHASE, moves[:200])
    assert (state.result, state.ending, state.scores) == ("draw", "ply-limit", (23, 23))


@pytest.mark.parametrize("name", ["awale", "abapa"])
def test_the_thousandth_ply_ends_the_game(name):
    state = play(name, None, "F")
    state.ply = 998
    assert state.play("a").result is None
    last = state.play("a").play("A")
    assert (last.ending, sum(last.scores), sum(last.pits)) == ("ply-limit", 48, 0)


@pytest.mark.parametrize(
    ("name", "position", "result"),
    [
        ("awale", "3-0-0-0-0-0-0-0-0-0-0-4-25-16-N", None),
        ("abapa", "0-0-0-0-0-0-0-0-0-0-0-0-28-20-N", "S"),
        ("abapa-cg", "3-0-0-0-0-0-0-0-0-0-0-4-25-16-N", "S"),
    ],
)
def test_what_follows_the_25th_seed(name, position, result):
    state = play(name, "3-0-0-0-0-1-1-0-0-0-0-4-23-16-S", "F")
    assert (state.position, state.result) == (position, result)


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("", "it takes 12 counts"),
        ("4-4-4-4-4-4-4-4-4-4-4-5-0-0-S", "49 seeds, not 48"),
        ("4-4-4-4-4-4-4-4-4-4-4-x-0-0-S", "'x' is not a count"),
        ("4-4-4-4-4-4-4-4-4-4-4-4-0-0-W", "S or N, not 'W'"),
    ],
)
def test_a_malformed_position_is_refused_with_its_cause(position, cause):
    with pytest.raises(ValueError, match=cause):
        play("awale", position)
