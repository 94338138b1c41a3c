"""One small position for each rule of the 32-pit board."""

import pytest

from aloka_engines import IllegalMove, get_ruleset

both = pytest.mark.parametrize("name", ["mweso", "omweso"])
NAMES = "ABCDEFGHIJKLMNOPabcdefghijklmnop"
OUTER_ROW = "4,4,4,4,4,4,4,4,0,0,0,0,0,0,0,0"
INNER_ROW = "0,0,0,0,0,0,0,0,4,4,4,4,4,4,4,4"


def position(tail="S", hand=0, **pits):
    """The seeds that are not mentioned wait in North's pit e, out of the way."""
    pits["e"] = 64 - hand - sum(pits.values())
    return "-".join([*(str(pits.get(name, 0)) for name in NAMES), tail])


def start(name, **pits):
    return get_ruleset(name).start(position(**pits))


@both
def test_south_then_north_set_up_as_they_like_and_that_is_no_ply(name):
    state = get_ruleset(name).start()
    assert state.legal_moves() == [OUTER_ROW, INNER_ROW]
    state = state.play("32" + ",0" * 15)
    assert (state.to_move, state.setting_up, state.result) == ("N", True, None)
    state = state.play(INNER_ROW)
    assert (state.to_move, state.setting_up, state.ply, state.scores) == ("S", False, 0, (32, 32))
    assert state.legal_moves()[0] == "A"


@both
@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("A", "a set-up is due"),
        ("5" + OUTER_ROW[1:], "32 seeds, not 33"),
        ("-4,12" + OUTER_ROW[3:], "'-4' is not a count"),
    ],
)
def test_a_bad_set_up_is_refused_with_its_cause(name, move, cause):
    with pytest.raises(IllegalMove, match=cause):
        get_ruleset(name).start().play(move)


@both
def test_a_turn_cannot_start_from_a_single_seed(name):
    state = start(name, A=1, C=2)
    assert state.legal_moves() == ["C"]
    with pytest.raises(IllegalMove, match="2 seeds or more, and A has 1"):
        state.play("A")


@both
def test_a_lap_wraps_round_the_camp_skipping_nothing(name):
    ones = dict.fromkeys(NAMES[:16], 1)
    assert start(name, C=16).play("C").position == position("N", **ones)


@both
def test_a_last_seed_that_has_company_starts_a_relay(name):
    assert start(name, A=2, C=1).play("A").position == position("N", B=1, D=1, E=1)


@both
def test_nothing_is_captured_by_a_lone_seed_or_from_a_half_empty_column(name):
    assert start(name, G=2, a=1, p=1).play("G").scores[0] == 2
    assert start(name, G=2, I=1, a=3).play("G").scores[0] == 3


def test_in_mweso_captured_seeds_join_the_landing_pit_and_its_relay():
    after = start("mweso", H=2, J=1, b=1, o=1).play("H")
    assert after.position == position("N", I=1, K=1, L=1, M=1, N=1)


@pytest.mark.parametrize(("name", "seeds"), [("mweso", 4), ("omweso", 7)])
def test_only_mweso_needs_the_own_outer_pit_to_be_empty(name, seeds):
    assert start(name, G=1, H=2, J=1, b=1, o=2).play("H").scores[0] == seeds


def test_in_omweso_captured_seeds_alone_are_sown_from_the_origin():
    after = start("omweso", H=2, J=1, b=1, o=2).play("H")
    assert after.position == position("N", I=2, J=3, K=1)


def test_only_an_omweso_aloka_may_be_reversed_and_only_to_capture():
    pits = {"B": 3, "O": 1, "g": 1, "j": 3}
    assert start("omweso", **pits).legal_moves() == ["B", "Br"]
    assert start("mweso", **pits).legal_moves() == ["B"]
    assert start("omweso", C=4, O=1, g=1, j=3).legal_moves() == ["C"]
    with pytest.raises(IllegalMove, match="only if that lap captures"):
        start("omweso", B=3, O=1, g=1).play("Br")
    after = start("omweso", **pits).play("Br")
    assert after.position == position("N", A=1, P=1, O=2, C=1, D=1, E=1, F=1)


def test_a_choice_in_mid_turn_gives_the_same_player_another_move_in_the_same_ply():
    choice = start("omweso", P=2, B=2, O=1, g=1, j=3).play("P")
    assert choice.position == position("S-B-3-1-x", hand=3, A=1, O=1, g=1, j=3)
    assert (choice.legal_moves(), choice.ply, choice.scores[0]) == (["B", "Br"], 0, 5)
    with pytest.raises(IllegalMove, match="must go on with B or Br"):
        choice.play("A")
    assert (choice.play("B").ply, choice.play("B").to_move) == (1, "N")
    assert choice.play("Br").scores[0] == 9


def test_the_thousandth_lap_captures_nothing_so_it_offers_no_choice():
    def after_reversing(laps):
        pits = position(f"S-B-2-{laps}-x", hand=2, P=1, h=1, i=2, O=1, g=1, j=1)
        return get_ruleset("omweso").start(pits).play("Br")

    assert after_reversing(997).position.endswith("-S-B-3-998-P")
    assert after_reversing(998).to_move == "N"


def test_capturing_at_both_ends_in_one_turn_wins_at_once():
    after = start("omweso", G=2, I=1, P=1, a=4, p=5, h=1, i=1).play("G")
    sown = dict.fromkeys("JKLMNO", 1)
    assert after.position == position("S-won", H=2, I=3, P=4, **sown)
    assert (after.result, after.ending) == ("S", "emitwe-ebiri")


@both
def test_the_player_with_no_pit_of_two_loses_when_it_is_his_turn(name):
    state = start(name, A=2).play("A")
    assert state.result is None
    state = state.play("e")
    while state.to_move == "N":
        state = state.play(state.legal_moves()[0])
    assert (state.result, state.ending) == ("N", "no-move")


@both
@pytest.mark.parametrize(("seeds", "result"), [(31, "N"), (32, "draw"), (33, "S")])
def test_after_300_plies_more_seeds_win(name, seeds, result):
    state = start(name, A=2, H=seeds - 2)
    state.ply = 298
    assert state.play("A").result is None
    state.ply = 299
    assert (state.play("A").result, state.play("A").ending) == (result, "ply-limit")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("mweso", "1-" * 32 + "S", "32 seeds, not 64"),
        ("mweso", "0-" * 32 + "N", "awaits no set-up"),
        ("mweso", position("S-won"), "it takes South's 16 counts"),
        ("omweso", position("S-C-3-1-x", hand=3), "not one of the mover's alokas"),
        ("omweso", position("S-B-3-1-i", hand=3), "end pits"),
        ("omweso", position("S-B-3-1-x", hand=3), "no choice"),
        ("omweso", position("S-B-3-1-x"), "67 seeds"),
    ],
)
def test_a_malformed_position_is_refused_with_its_cause(name, text, cause):
    with pytest.raises(ValueError, match=cause):
        get_ruleset(name).start(text)
