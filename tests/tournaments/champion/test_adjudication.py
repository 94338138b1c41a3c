"""The rule, with scripted scores. `tests/tournaments/arena/` has the real judge."""

import pytest

from aloka_engines import get_ruleset
from aloka_engines.records.json_lines import write_json_line
from aloka_engines.records.ogn import write_ogn
from aloka_engines.records.reading import read_records
from aloka_engines.referee.game import Ruling
from aloka_engines.rulesets import RULESETS
from aloka_tournaments.bots import levels
from aloka_tournaments.champion.adjudication import MOVES_BETWEEN_LOOKS, RULES, Adjudicator
from tests.support.players import FirstMovePlayer, random_game, referee

LEVEL = [0] * 20
EIGHT_SEEDS = "1-1-1-1-0-0-1-1-1-1-0-0-20-20-S"


def first_ruling(ruleset, scores, position=None):
    """The result and the look that gave it, counted from 1."""
    state, waiting = get_ruleset(ruleset).start(position), iter(scores)
    judge = Adjudicator(ruleset, lambda *_: next(waiting))
    for count in range(1, MOVES_BETWEEN_LOOKS * len(scores) + 1):
        if ruling := judge.rule(state, ["A"] * count):
            return ruling.result, count / MOVES_BETWEEN_LOOKS
    return None


def test_every_ruleset_that_the_champion_plays_has_a_rule():
    assert set(RULES) == set(levels.RULESETS)


@pytest.mark.parametrize("ruleset", RULES)
@pytest.mark.parametrize(("lead", "winner"), [(1200, "S"), (-1200, "N")])
def test_a_large_lead_ends_a_steady_game(ruleset, lead, winner):
    assert first_ruling(ruleset, [*LEVEL, lead // 5, lead]) == (winner, 22)


@pytest.mark.parametrize("ruleset", RULES)
def test_not_even_a_forced_win_ends_a_game_in_which_leads_were_thrown_away(ruleset):
    assert first_ruling(ruleset, [700, -700] * 10 + [29_990] * 100) is None


@pytest.mark.parametrize("ruleset", RULES)
def test_a_few_moves_are_too_few_to_trust_the_bots(ruleset):
    assert first_ruling(ruleset, [0, 1200]) is None


def test_in_mweso_a_steadier_game_needs_less_of_a_lead():
    assert first_ruling("mweso", [*LEVEL, 300]) == ("S", 21)
    assert first_ruling("mweso", [40, -40] * 10 + [300, 600, 1500]) == ("S", 23)


def test_a_draw_needs_few_seeds_a_steady_game_and_two_level_looks():
    assert first_ruling("awale", [100] * 20 + [0, 0], EIGHT_SEEDS) == ("draw", 22)
    assert first_ruling("awale", LEVEL) is None
    assert first_ruling("awale", [500, -500] * 10 + [0, 0], EIGHT_SEEDS) is None


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_certain_result_is_the_one_that_the_game_reaches(ruleset):
    early = 0
    for record in (random_game(ruleset, seed) for seed in range(10)):
        states = record.states()
        assert {state.certain_result for state in states} == {None, record.result}
        early += bool(states[-2].certain_result)
    assert bool(early) == (ruleset == "awale")


def test_more_than_half_of_the_seeds_end_a_game_whatever_the_champion_thinks():
    judge = Adjudicator("awale", lambda *_: 1000)
    half, more = (get_ruleset("awale").start("1-" * 12 + f"{36 - n}-{n}-S") for n in (24, 25))
    assert judge.rule(half, ["A"]) is None
    assert judge.rule(more, ["A"]) == ("N", "North captured more than half of the seeds")


class RulesAtMoveNine:
    def __init__(self, result):
        self.result = result

    def rule(self, state, moves):
        return Ruling(self.result, "It was decided") if len(moves) == 9 else None


@pytest.mark.parametrize("result", ["S", "N", "draw"])
@pytest.mark.parametrize("write", [write_json_line, write_ogn])
def test_a_ruling_reaches_the_bots_and_comes_back_from_a_file(result, write):
    players = FirstMovePlayer(), FirstMovePlayer()
    record = referee(*players, judge=RulesAtMoveNine(result))
    assert [player.transcript[-1] for player in players] == [f"> end {result}"] * 2
    warnings = []
    (read,) = read_records(write(record).encode(), warn=warnings.append)
    assert (read.result, read.reason, read.detail) == (result, "adjudicated", "It was decided")
    assert (len(read.moves), read.scores, warnings) == (9, record.states()[-1].scores, [])
