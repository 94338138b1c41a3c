from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aloka_tournaments.formats import FORMATS, Pairing, Place
from aloka_tournaments.formats.knockout import EXTRA_PAIRS
from tests.support.events import PaperEvent, always_level, at_random, scripted

SINGLE, DOUBLE = "single-elimination", "double-elimination"
both = pytest.mark.parametrize("name", [SINGLE, DOUBLE])


def losses(event):
    return Counter(
        entrant
        for meeting in event.matches
        for entrant in meeting.pairing[3:]
        if entrant != meeting.winner
    )


def second_named_wins(pairing):
    return (0.0, 2.0)


@pytest.mark.parametrize(("name", "lives"), [(SINGLE, 1), (DOUBLE, 2)])
@settings(max_examples=60)
@given(size=st.integers(2, 70), seed=st.integers())
def test_everyone_but_the_champion_loses_all_its_lives(name, lives, size, seed):
    event = PaperEvent(name, size).play_out(at_random(seed))
    champion, runner_up, *rest = event.order
    lost = losses(event)
    assert lost[champion] < lives
    assert {lost[entrant] for entrant in [runner_up, *rest]} == {lives}
    last = max(event.meetings, key=lambda meeting: meeting.pairing.round)
    assert (last.winner, set(last.pairing[3:])) == (champion, {champion, runner_up})
    assert [each.eliminated for each in event.standings] == [False] + [True] * (size - 1)

    last_round = {each: m.pairing.round for m in event.matches for each in m.pairing[3:]}
    rounds_reached = [last_round[entrant] for entrant in event.order]
    assert rounds_reached == sorted(rounds_reached, reverse=True)


@both
@pytest.mark.parametrize("size", [2, 3, 5, 7, 8, 12, 33])
def test_byes_go_to_the_top_seeds(name, size):
    byes = [bye.first for bye in PaperEvent(name, size).byes]
    assert sorted(byes) == list(range(2 ** (size - 1).bit_length() - size))


@pytest.mark.parametrize("size", [2, 3, 6, 8, 21])
def test_the_order_is_the_seeds_when_favourites_always_win(size):
    assert PaperEvent(SINGLE, size, third_place=True).play_out().order == list(range(size))
    assert PaperEvent(DOUBLE, size).play_out().order[:4] == list(range(size))[:4]


@both
def test_a_match_is_offered_as_soon_as_its_own_entrants_are_known(name):
    event = PaperEvent(name, 8)
    assert event.couples(1) == [(0, 7), (3, 4), (1, 6), (2, 5)]
    event.finish(event.open[:2])
    assert event.couples(2) == [(0, 3)]
    assert event.couples(1, "lower") == ([(7, 4)] if name == DOUBLE else [])


def test_two_entrants_with_byes_meet_at_once():
    assert [pairing[3:] for pairing in PaperEvent(SINGLE, 5).open] == [(3, 4), (1, 2)]


@both
def test_a_level_match_gets_a_few_more_pairs_and_then_goes_to_the_higher_seed(name):
    pairing = Pairing("main", 2, 0, 5, 3)
    for extra in range(EXTRA_PAIRS):
        assert FORMATS[name].conclude(pairing, (1 + extra, 1 + extra), extra) is None
    assert FORMATS[name].conclude(pairing, (4, 4), EXTRA_PAIRS).winner == 3
    assert FORMATS[name].conclude(pairing, (2.5, 1.5), 1).winner == 5
    assert PaperEvent(name, 7).play_out(always_level).order[:3] == [0, 1, 2]


def test_of_those_out_in_one_round_the_narrower_loser_ranks_higher():
    event = PaperEvent(SINGLE, 4).play_out(scripted({(0, 3): (1.5, 0.5)}))
    assert event.order == [0, 1, 3, 2]


def test_the_match_for_third_place_decides_third_and_fourth():
    event = PaperEvent(SINGLE, 4, third_place=True)
    event.finish(event.open)
    final, for_third = event.open
    assert (for_third.section, set(for_third[3:])) == ("third", {2, 3})
    event.finish([for_third], scripted({(3, 2): (2.0, 0.0)}))
    assert event.order == [0, 1, 3, 2]
    event.finish([final], second_named_wins)
    assert event.order == [1, 0, 3, 2]


def test_three_entrants_have_no_match_for_third_place():
    assert {slot.section for slot in PaperEvent(SINGLE, 3, third_place=True).slots} == {"main"}


def test_whoever_is_still_in_stands_above_whoever_is_out():
    event = PaperEvent(SINGLE, 8)
    event.finish(event.open[:2])
    event.finish([pairing for pairing in event.open if pairing.round == 2])
    assert event.order == [0, 1, 2, 5, 6, 3, 4, 7]
    assert [each.eliminated for each in event.standings] == [False] * 5 + [True] * 3


def test_the_unbeaten_stand_above_the_lower_bracket():
    event = PaperEvent(DOUBLE, 4)
    event.finish(event.open[:1], second_named_wins)
    assert event.order == [3, 1, 2, 0]
    assert not any(each.eliminated for each in event.standings)


def test_with_seven_entrants_the_bye_passes_through_the_lower_bracket():
    event = PaperEvent(DOUBLE, 7).play_out()
    assert [(bye.section, bye.round, bye.first) for bye in event.byes] == [
        ("main", 1, 0),
        ("lower", 1, 4),
    ]
    assert {each.points for each in event.meetings if each not in event.matches} == {(0, 0)}
    assert len(event.matches) == 12


@pytest.mark.parametrize("size", [2, 3, 7, 8])
@pytest.mark.parametrize("upset", [False, True])
def test_a_second_final_is_played_only_when_the_lower_bracket_takes_the_first(size, upset):
    event = PaperEvent(DOUBLE, size)
    while event.open[0].section != "final":
        event.finish(event.open)
    assert event.slots[-1].if_needed
    event.finish(event.open, scripted({(1, 0): (2.0, 0.0)} if upset else {}))

    assert [pairing[3:] for pairing in event.open] == ([(1, 0)] if upset else [])
    assert event.slots[-1].if_needed == upset
    assert event.standings[1].eliminated != upset
    assert event.play_out().order[:2] == [0, 1]


@settings(max_examples=30)
@given(size=st.integers(5, 40), seed=st.integers())
def test_the_first_losers_to_drop_meet_no_earlier_opponent(size, seed):
    event = PaperEvent(DOUBLE, size).play_out(at_random(seed))
    early = [frozenset(each.pairing[3:]) for each in event.matches if each.pairing.round <= 2]
    assert len(set(early)) == len(early)


@both
@settings(max_examples=30)
@given(size=st.integers(2, 40), seed=st.integers())
def test_the_bracket_drawn_before_play_is_the_one_that_is_played(name, size, seed):
    event = PaperEvent(name, size, third_place=True)
    drawn = {slot.place: slot for slot in event.slots}
    played = {slot.place: slot for slot in event.play_out(at_random(seed)).slots}
    assert all(drawn[place].if_needed for place in drawn.keys() - played.keys())

    earlier = set()
    for place, slot in played.items():
        for side, foretold in zip(slot.sides, drawn[place].sides, strict=True):
            assert (side.source, side.empty) == (foretold.source, foretold.empty)
            if side.source and not side.empty:
                assert side.source.place in earlier
                source = played[side.source.place].meeting
                assert side.entrant in source.pairing[3:]
                assert (side.entrant == source.winner) == (side.source.takes == "winner")
        earlier.add(place)


def test_a_withdrawn_winner_gives_its_next_opponent_a_walkover():
    event = PaperEvent(SINGLE, 4)
    event.finish(event.open[:1])
    event.withdraw(0)
    event.play_out()
    assert event.meetings[-1].pairing.place == Place("main", 2, 0)
    assert event.meetings[-1][1:] == ((0, 0), 1)
    assert event.order == [1, 2, 3, 0]


def test_a_champion_withdrawn_afterwards_leaves_the_title_to_the_runner_up():
    event = PaperEvent(DOUBLE, 4).play_out()
    event.withdraw(0)
    assert event.open == []
    assert event.order == [1, 2, 3, 0]
