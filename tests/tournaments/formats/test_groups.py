from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aloka_tournaments.formats import Field, FieldError
from aloka_tournaments.formats.groups import group_count, group_name, members
from tests.support.events import PaperEvent, at_random, scripted


def test_seeds_are_dealt_there_and_back():
    assert members(Field(10, groups=4)) == [[0, 7, 8], [1, 6, 9], [2, 5], [3, 4]]


def test_groups_are_named_like_the_columns_of_a_spreadsheet():
    assert [group_name(each) for each in (0, 25, 26, 511, None)] == ["A", "Z", "AA", "SR", None]


def test_a_group_needs_two_entrants():
    with pytest.raises(FieldError, match="With 7 entrants, the number of groups can be at most 3"):
        PaperEvent("round-robin", 7, groups=4)
    assert group_count(Field(7, groups=4)) == 3  # As when some are left out at the start.


def test_one_group_is_a_plain_round_robin():
    plain, one = (PaperEvent("round-robin", 5, groups=n).play_out(at_random(1)) for n in (None, 1))
    assert (one.meetings, one.standings) == (plain.meetings, plain.standings)


@settings(max_examples=40)
@given(st.integers(2, 5), st.integers(0, 9), st.integers(0, 999), st.sets(st.integers(0, 3)))
def test_each_group_plays_and_ranks_as_a_round_robin_of_its_own(count, extra, luck, leavers):
    event = PaperEvent("round-robin", 2 * count + extra, groups=count)
    groups = members(event.field)
    couples = [tuple(sorted(pairing[3:])) for pairing in event.open]
    assert sorted(couples) == sorted(two for group in groups for two in combinations(group, 2))
    assert len(couples) == event.format.match_count(event.field)
    busy = [(pairing.round, entrant) for pairing in event.open for entrant in pairing[3:]]
    assert len(busy) == len(set(busy))

    event.play_out(at_random(luck)).withdraw(*leavers)

    points = {meeting.pairing[3:]: meeting.points for meeting in event.meetings}
    for number, group in enumerate(groups):
        own = {(group.index(a), group.index(b)): p for (a, b), p in points.items() if a in group}
        alone = PaperEvent("round-robin", len(group)).play_out(scripted(own))
        alone.withdraw(*(group.index(each) for each in leavers if each in group))
        rows = [each for each in event.standings if each.group == number]
        assert [(each.place, each.entrant) for each in rows] == [
            (each.rank, group[each.entrant]) for each in alone.standings
        ]
    order = [(each.withdrawn, each.place) for each in event.standings]
    assert order == sorted(order)


def test_equal_places_rank_by_points_for_each_game_and_then_by_seed():
    # The groups are 0 and 5; 1 and 4; and 2 and 3. Seed 6 makes the first one larger.
    results = {(0, 5): (1.5, 0.5), (1, 4): (0.0, 2.0)}
    event = PaperEvent("round-robin", 7, groups=3).play_out(scripted(results))

    assert [(each.entrant, each.points) for each in event.standings[:3]] == [
        (2, 2.0),
        (4, 2.0),
        (0, 3.5),
    ]
