from collections import Counter
from itertools import combinations

import pytest

from aloka_tournaments.formats import FORMATS, Field
from tests.support.events import PaperEvent, scripted

ROUND_ROBIN = FORMATS["round-robin"]


@pytest.mark.parametrize("size", [*range(2, 20), 64, 65])
def test_everyone_meets_everyone_once_in_full_rounds_with_balanced_seats(size):
    field = Field(size)
    couples = []
    for number in range(1, ROUND_ROBIN.round_count(field) + 1):
        in_round = [pairing[3:] for pairing in ROUND_ROBIN.round_pairings(field, number)]
        assert len({entrant for couple in in_round for entrant in couple}) == size // 2 * 2
        couples += in_round

    assert sorted(tuple(sorted(each)) for each in couples) == list(combinations(range(size), 2))
    named_first = Counter(first for first, _ in couples)
    assert {named_first[entrant] for entrant in range(size)} <= {(size - 1) // 2, size // 2}


@pytest.mark.parametrize("size", [2, 3, 4, 9, 10])
def test_the_top_seeds_meet_in_the_last_round(size):
    last = ROUND_ROBIN.round_pairings(Field(size), ROUND_ROBIN.round_count(Field(size)))
    assert {0, 1} in [set(pairing[3:]) for pairing in last]


def test_a_tie_goes_to_the_winner_of_the_match_between_the_tied():
    results = {(1, 0): (1.5, 0.5), (1, 2): (1.0, 1.0)}
    event = PaperEvent("round-robin", 3).play_out(scripted(results))
    assert [(each.entrant, each.points) for each in event.standings] == [
        (1, 2.5),
        (0, 2.5),
        (2, 1.0),
    ]


def test_a_tie_that_their_match_left_goes_to_points_taken_from_stronger_opponents():
    results = {(0, 1): (1.0, 1.0), (0, 2): (1.0, 1.0), (1, 3): (1.0, 1.0)}
    first, second, *_ = PaperEvent("round-robin", 4).play_out(scripted(results)).standings
    assert (first.entrant, first.points, first.tiebreaks) == (1, 4.0, (1.0, 11.0))
    assert (second.entrant, second.points, second.tiebreaks) == (0, 4.0, (1.0, 9.0))


def test_a_withdrawn_entrants_matches_count_for_nobody():
    event = PaperEvent("round-robin", 4)
    event.finish([pairing for pairing in event.open if set(pairing[3:]) == {0, 1}])
    event.withdraw(0)
    event.play_out()
    assert [(each.entrant, each.points, each.played) for each in event.standings] == [
        (1, 4.0, 2),
        (2, 2.0, 2),
        (3, 0.0, 2),
        (0, 0.0, 0),
    ]
