import json

import pytest

from aloka_engines.records.json_lines import write_json_line
from aloka_engines.records.reading import read_records
from aloka_engines.referee.game import GameSetup, Side, play_game
from aloka_engines.referee.pairs import plan_pair
from aloka_engines.time_control import TimeControl
from tests.support.players import ScriptedPlayer

FIXED, BANK = TimeControl(20), TimeControl(1000, 100)


def game(south_time, north_time, south, north, starved_ms=(0, 0)):
    setup = GameSetup("awale", south_time, 7, north_time_control=north_time)
    sides = [
        Side("bot", player, take_starved_ms=lambda ms=ms: ms)
        for player, ms in zip((south, north), starved_ms, strict=True)
    ]
    return play_game(setup, *sides)


def bot(*replies):
    return ScriptedPlayer("ready", *replies)


def test_each_bot_is_told_its_own_time_and_only_a_bank_runs_down():
    south, north = bot(("F", 15), ("B", 15)), bot(("f", 300))
    game(FIXED, BANK, south, north)
    assert (south.transcript[0], south.limits[1:]) == ("> game awale S 7 20ms", [20, 20])
    assert (north.transcript[0], north.limits[1:]) == ("> game awale N 7 1s+100ms", [1000, 800])


def test_the_same_delay_loses_only_on_the_shorter_clock():
    record = game(BANK, FIXED, bot(("F", 30)), bot(("f", 30)))
    assert (record.result, record.detail) == ("S", "North used 30 ms of 20 ms on move 2")


@pytest.mark.parametrize(("starved_ms", "is_starved"), [((15, 0), True), ((0, 15), False)])
def test_starvation_is_a_share_of_the_bots_own_time(starved_ms, is_starved):
    assert game(FIXED, BANK, bot("F"), bot("f"), starved_ms).starved == is_starved


def test_a_record_keeps_both_times_through_a_file():
    record = game(FIXED, BANK, bot("F"), bot())
    assert (record.time_control, record.north_time_control) == ("20ms", "1s+100ms")
    assert read_records(write_json_line(record).encode()) == [record]
    typed = json.dumps(record.to_dict() | {"north_time_control": "1 s + 100 ms"})
    assert read_records(typed.encode()) == [record]


def test_a_clock_follows_its_bot_from_seat_to_seat():
    for setup, first_is_south in plan_pair("awale", FIXED, 1, 0, 4, second_time_control=BANK):
        clocks = setup.time_control, setup.north_time_control
        assert clocks == ((FIXED, BANK) if first_is_south else (BANK, FIXED))


def test_a_second_clock_like_the_first_changes_nothing():
    assert plan_pair("awale", BANK, 1, 0, 4, (), BANK) == plan_pair("awale", BANK, 1, 0, 4)
