from aloka_tournaments.formats.ties import Tie, ties_at_cut
from tests.support.events import PaperEvent, always_level, scripted


def ties(event, count):
    measures = event.format.measures(event.field, event.standings, lambda: event.meetings)
    return ties_at_cut(event.field, event.standings, count, measures)


def test_a_clear_cut_has_no_tie():
    assert ties(PaperEvent("round-robin", 4).play_out(), 2) == []
    assert ties(PaperEvent("round-robin", 8, groups=2).play_out(), 4) == []
    assert ties(PaperEvent("single-elimination", 8).play_out(), 4) == []
    assert ties(PaperEvent("single-elimination", 4, third_place=True).play_out(), 3) == []


def test_the_first_tiebreak_that_differs_decides():
    event = PaperEvent("round-robin", 4).play_out(scripted({(2, 1): (2, 0), (3, 2): (2, 0)}))
    assert ties(event, 2) == [Tie([1], [2, 3], "points", "seed")]

    results = {(2, 1): (1.5, 0.5), (2, 3): (1.0, 1.0)}
    event = PaperEvent("round-robin", 4).play_out(scripted(results))
    assert ties(event, 2) == [Tie([2], [1], "points", "head-to-head")]


def test_groups_have_ties_inside_and_across():
    event = PaperEvent("round-robin", 6, groups=3).play_out(
        scripted({(0, 5): (1, 1), (1, 4): (1, 1), (2, 3): (1.5, 0.5)})
    )
    assert ties(event, 5) == [Tie([4, 5], [3], "place", "points-per-game")]
    assert ties(event, 4) == [
        Tie([0], [5], "points", "seed", group=0),
        Tie([4], [5, 3], "place", "seed"),
    ]


def test_a_knockout_parts_those_of_one_round_by_their_defeats():
    event = PaperEvent("single-elimination", 4).play_out(scripted({(0, 3): (1.5, 0.5)}))
    assert ties(event, 3) == [Tie([3], [2], "round", "margin")]


def test_a_gauntlet_parts_equal_leads_by_seed():
    event = PaperEvent("gauntlet", 3).play_out(always_level)
    assert ties(event, 2) == [Tie([0, 1], [2], "lead", "seed")]
