import random
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aloka_tournaments.formats import FORMATS, Field, FieldError
from tests.support.events import PaperEvent, always_level, at_random

every_format = pytest.mark.parametrize("name", FORMATS)
seeds = st.integers(0, 2**32)


def test_the_formats_have_their_public_names():
    assert list(FORMATS) == [
        "round-robin",
        "swiss",
        "single-elimination",
        "double-elimination",
        "gauntlet",
    ]


@every_format
@pytest.mark.parametrize("size", [0, 1])
def test_fewer_than_two_entrants_are_refused(name, size):
    with pytest.raises(FieldError, match="at least 2 entrants"):
        FORMATS[name].check(Field(size))


def assert_everyone_is_ranked(event):
    standings = event.standings
    assert [each.rank for each in standings] == list(range(1, event.field.size + 1))
    assert sorted(each.entrant for each in standings) == list(range(event.field.size))
    remaining = len(event.field.remaining)
    assert {each.entrant for each in standings[remaining:]} == event.field.withdrawn
    assert {each.entrant for each in standings if each.withdrawn} == event.field.withdrawn


@every_format
@settings(max_examples=40)
@given(size=st.integers(2, 40), third_place=st.booleans(), seed=seeds)
def test_an_event_plays_the_matches_it_promised_and_counts_their_points(
    name, size, third_place, seed
):
    event = PaperEvent(name, size, third_place=third_place).play_out(at_random(seed))

    second_finals = sum(slot.if_needed for slot in event.slots)
    assert len(event.matches) == event.format.match_count(event.field) + second_finals
    assert_everyone_is_ranked(event)
    points = [0.0] * size
    for meeting in event.meetings:
        assert meeting.pairing.first != meeting.pairing.second
        points[meeting.pairing.first] += meeting.points[0]
        if meeting.pairing.second is not None:
            points[meeting.pairing.second] += meeting.points[1]
    assert {each.entrant: each.points for each in event.standings} == dict(enumerate(points))
    assert sum(each.played for each in event.standings) == 2 * len(event.matches)


@every_format
@settings(max_examples=60)
@given(size=st.integers(2, 13), leaving=st.sampled_from([0.05, 0.3, 0.7]), seed=seeds)
def test_an_event_ends_whoever_withdraws_and_whenever(name, size, leaving, seed):
    event = PaperEvent(name, size, third_place=True)
    chance, result = random.Random(seed), at_random(seed)
    while event.open:
        if chance.random() < leaving:
            event.withdraw(chance.choice(event.field.remaining))
        else:
            event.finish([chance.choice(event.open)], result)
        playing = [entrant for pairing in event.open for entrant in pairing[3:]]
        assert event.field.withdrawn.isdisjoint(playing)
        assert event.format.pace == "fixed" or len(set(playing)) == len(playing)
        assert_everyone_is_ranked(event)

    assert event.format.next_pairings(event.field, event.meetings) == []
    for slot in event.slots:
        assert slot.meeting or all(side.empty for side in slot.sides)


@every_format
def test_an_event_ends_when_everyone_withdraws(name):
    event = PaperEvent(name, 7)
    event.withdraw(*range(7))
    assert event.open == []
    assert event.format.next_pairings(event.field, event.meetings) == []
    assert_everyone_is_ranked(event)


@every_format
@settings(max_examples=15)
@given(size=st.integers(2, 20), seed=seeds)
def test_the_order_of_the_meetings_changes_nothing(name, size, seed):
    event = PaperEvent(name, size).play_out(at_random(seed))
    meetings = [each for each in event.meetings if each.pairing.round == 1]
    shuffled = random.Random(seed).sample(meetings, len(meetings))
    for ask in (event.format.next_pairings, event.format.standings, event.format.slots):
        assert ask(event.field, shuffled) == ask(event.field, meetings)


@every_format
def test_standings_before_any_result_follow_the_seeds(name):
    assert PaperEvent(name, 8).order == list(range(8))


@every_format
@pytest.mark.parametrize("size", [2, 3, 7, 8])
def test_everyone_is_ranked_when_every_match_is_level(name, size):
    assert_everyone_is_ranked(PaperEvent(name, size).play_out(always_level))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "size"),
    [(name, size) for name in FORMATS for size in (513, 1024) if name != "round-robin"]
    + [("round-robin", 1024)],
)
def test_the_largest_fields_play_through(name, size):
    event = PaperEvent(name, size).play_out(at_random(1))
    assert len(event.matches) - event.format.match_count(event.field) in (0, 1)
    assert_everyone_is_ranked(event)


def test_formats_and_match_statistics_load_no_numerical_library():
    program = (
        "import sys, aloka_tournaments.formats, aloka_tournaments.ratings.comparison;"
        "print(sorted({'numpy', 'scipy', 'rustworkx', 'django'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
