import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aloka_tournaments.formats import FORMATS, Field, FieldError, swiss_matching
from aloka_tournaments.formats.swiss import most_rounds
from tests.support.events import PaperEvent, always_level, at_random, favourite_wins, scripted

SWISS = FORMATS["swiss"]


@pytest.mark.parametrize(
    ("size", "rounds"), [(2, 1), (3, 2), (4, 2), (5, 3), (8, 3), (9, 4), (200, 8), (1024, 10)]
)
def test_the_default_is_log2_of_the_field_rounded_up(size, rounds):
    assert SWISS.round_count(Field(size)) == rounds


def test_rounds_that_could_reach_a_dead_end_are_refused():
    SWISS.check(Field(7, rounds=4))
    with pytest.raises(FieldError, match=r"With 7 entrants.* at most 4\.") as refusal:
        SWISS.check(Field(7, rounds=5))
    assert refusal.value.template % refusal.value.values == str(refusal.value)
    with pytest.raises(FieldError, match="at least one round"):
        SWISS.check(Field(7, rounds=0))


def test_a_field_that_shrank_plays_the_rounds_that_it_can():
    assert SWISS.round_count(Field(4, rounds=5)) == 2


def assert_no_rematch_or_second_bye(event):
    couples = [frozenset(meeting.pairing[3:]) for meeting in event.meetings]
    assert len(set(couples)) == len(couples)


def assert_every_round_was_full(event):
    for number in range(1, event.field.rounds + 1):
        seated = [each for couple in event.couples(number) for each in couple if each is not None]
        assert sorted(seated) == list(range(event.field.size))


@settings(max_examples=60)
@given(
    size=st.integers(2, 30),
    result=st.sampled_from([favourite_wins, always_level]) | st.integers().map(at_random),
)
def test_the_longest_event_has_no_rematch_no_second_bye_and_no_dead_end(size, result):
    event = PaperEvent("swiss", size, rounds=most_rounds(size)).play_out(result)
    assert_no_rematch_or_second_bye(event)
    assert_every_round_was_full(event)


def test_the_search_widens_when_near_neighbours_have_all_met(monkeypatch):
    monkeypatch.setattr(swiss_matching, "FIRST_REACH", 1)
    event = PaperEvent("swiss", 21, rounds=11).play_out()
    assert_no_rematch_or_second_bye(event)
    assert_every_round_was_full(event)


def test_the_top_half_of_each_score_group_meets_its_bottom_half():
    event = PaperEvent("swiss", 8).play_out()
    assert event.couples(1) == [(0, 4), (1, 5), (2, 6), (3, 7)]
    assert event.couples(2) == [(0, 2), (1, 3), (4, 6), (5, 7)]
    assert event.couples(3)[0] == (0, 1)


def every_way_to_pair(entrants):
    if not entrants:
        yield []
    for other in entrants[1:]:
        for rest in every_way_to_pair([each for each in entrants[1:] if each != other]):
            yield [(entrants[0], other), *rest]


@settings(max_examples=30)
@given(seed=st.integers())
def test_no_legal_round_has_smaller_gaps_in_points(seed):
    event = PaperEvent("swiss", 8, rounds=4)
    result = at_random(seed)
    for _ in range(3):
        event.finish(event.open, result)
    points = {each.entrant: each.points for each in event.standings}
    met = {frozenset(each.pairing[3:]) for each in event.meetings if each.finished}

    def gaps(couples):
        return sum((points[first] - points[second]) ** 2 for first, second in couples)

    legal = [way for way in every_way_to_pair(range(8)) if met.isdisjoint(map(frozenset, way))]
    assert gaps(event.couples(4)) == min(map(gaps, legal))


def test_a_round_waits_for_the_whole_of_the_last():
    event = PaperEvent("swiss", 8)
    event.finish(event.open[:3])
    assert event.couples(2) == []


def test_the_bye_goes_to_the_lowest_who_has_had_none_and_scores_a_whole_match():
    event = PaperEvent("swiss", 5, games_per_match=10)
    assert event.standings[0][1:3] == (4, 10.0)
    assert event.standings[0].played == 0
    event.play_out()
    assert [bye.first for bye in event.byes] == [4, 3, 2]


def test_a_tie_goes_to_the_entrant_whose_opponents_scored_more():
    results = {(0, 2): (0.5, 1.5), (1, 3): (1.0, 1.0), (2, 1): (0.5, 1.5), (3, 0): (0.5, 1.5)}
    event = PaperEvent("swiss", 4).play_out(scripted(results))
    table = [(each.entrant, each.points, each.tiebreaks[0]) for each in event.standings]
    assert table == [(1, 2.5, 3.5), (2, 2.0, 4.5), (0, 2.0, 3.5), (3, 1.5, 4.5)]


def test_a_withdrawn_entrant_gives_a_walkover_and_is_not_paired_again():
    event = PaperEvent("swiss", 8)
    event.withdraw(0)
    assert event.standings[0][1:3] == (4, 2.0)
    event.play_out()
    assert [each.pairing.round for each in event.meetings if 0 in each.pairing[3:]] == [1]
    assert len(event.byes) == 2


def test_the_event_ends_early_when_those_left_have_all_met():
    event = PaperEvent("swiss", 8)
    event.withdraw(1, 2, 3, 5, 6, 7)
    event.play_out()
    assert event.couples(2) == []
    assert event.order[:2] == [0, 4]


@settings(max_examples=30)
@given(size=st.integers(4, 16), seed=st.integers())
def test_withdrawals_bring_no_rematch_and_no_second_bye(size, seed):
    event = PaperEvent("swiss", size, rounds=most_rounds(size))
    chance, result = random.Random(seed), at_random(seed)
    while event.open:
        event.withdraw(chance.randrange(size))
        event.finish(event.open, result)
    assert_no_rematch_or_second_bye(event)
