"""What holds in every ruleset."""

import copy
import json
import pickle
import subprocess
import sys
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aloka_engines import IllegalMove, get_ruleset
from aloka_engines.rulesets import RULESETS
from tests.support.players import random_game

every_ruleset = pytest.mark.parametrize("name", RULESETS)


@cache
def games(name):
    records = [random_game(name, seed) for seed in range(25)]
    return [(record.moves, record.states()) for record in records]


def states(name):
    return [state for _, game in games(name) for state in game]


def stores(state):
    return dict(zip("SN", state.scores if state.board == "oware" else (0, 0), strict=True))


@every_ruleset
def test_seeds_are_conserved(name):
    for state in states(name):
        if not state.setting_up:
            seeds = sum(state.pits) + state.in_hand + sum(stores(state).values())
            assert seeds == {"oware": 48, "mweso": 64}[state.board]


@every_ruleset
def test_positions_round_trip(name):
    for state in states(name):
        again = get_ruleset(name).start(state.position)
        assert (again.position, again.scores, again.ply) == (state.position, state.scores, 0)
        if state.ending != "ply-limit":
            assert (again.legal_moves(), again.result) == (state.legal_moves(), state.result)


@every_ruleset
def test_a_game_has_a_result_exactly_when_it_has_no_moves(name):
    for _, game in games(name):
        assert all(s.legal_moves() and s.result is None and s.ending is None for s in game[:-1])
        assert game[-1].legal_moves() == []
        assert game[-1].result in ("S", "N", "draw")
        assert game[-1].ending


@every_ruleset
def test_only_listed_moves_are_legal_and_none_changes_the_state(name):
    pits = get_ruleset(name).pit_names
    attempts = [*pits, *(pit + "r" for pit in pits), "", "r", "Z", "AB", "resign", 0, None, ["A"]]
    for state in games(name)[0][1]:
        before = state.position, state.legal_moves(), state.ply
        for move in attempts:
            if move in state.legal_moves():
                assert state.play(move).position != state.position
            else:
                with pytest.raises(IllegalMove, match=r"is illegal: \w"):
                    state.play(move)
        state.legal_moves().clear()
        assert (state.position, state.legal_moves(), state.ply) == before


@every_ruleset
def test_steps_turn_each_position_into_the_next_with_no_knowledge_of_the_rules(name):
    for moves, game in games(name):
        for move, before, after in zip(moves, game, game[1:], strict=False):
            pits, places = list(before.pits), stores(before) | {"hand": before.in_hand}
            for step in json.loads(json.dumps(before.steps(move))):
                match step:
                    case ["place", pit, seeds]:
                        pits[pit] += seeds
                    case ["lift", pit, seeds] | ["capture" | "sweep", pit, seeds, _]:
                        assert pits[pit] == seeds > 0
                        pits[pit] = 0
                        places[step[3] if len(step) == 4 else "hand"] += seeds
                    case ["sow", path]:
                        assert len(path) == places["hand"]
                        places["hand"] = 0
                        for pit in path:
                            pits[pit] += 1
                    case ["drop", pit, seeds]:
                        pits[pit] += seeds
                        places["hand"] -= seeds
                    case _:
                        pytest.fail(f"unknown step {step}")
            assert tuple(pits) == after.pits
            assert places == stores(after) | {"hand": after.in_hand}


@every_ruleset
def test_states_can_be_copied_and_pickled(name):
    moves, game = games(name)[0]
    for move, before, after in zip(moves, game, game[1:], strict=False):
        for twin in (copy.deepcopy(before), pickle.loads(pickle.dumps(before))):
            assert twin.play(move).position == after.position


@every_ruleset
@given(data=st.data())
def test_a_damaged_position_is_refused_or_playable(name, data):
    fields = games(name)[0][1][9].position.split("-")
    junk = st.sampled_from(["", "0", "999", "٤", "S", "N", "won", "x", "B", "1-2", "S-B-2-1-x"])
    fields[data.draw(st.integers(0, len(fields) - 1))] = data.draw(junk | st.text(max_size=3))
    message = None
    try:
        state = get_ruleset(name).start("-".join(fields))
    except ValueError as error:
        message = str(error)
    if message is None:
        assert all(state.play(move).position for move in state.legal_moves())
    else:
        assert f"is no {name} position: " in message


def test_an_unknown_ruleset_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match=r"'chess'.*awale, mweso, abapa, abapa-cg, omweso"):
        get_ruleset("chess")


def test_bots_import_no_heavy_module_with_the_rules():
    code = "import sys; old = {*sys.modules}; import aloka_engines; print(*{*sys.modules} - old)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    light = {"aloka_engines", "__future__", "struct", "_struct"}
    assert {name.split(".")[0] for name in loaded} <= light
