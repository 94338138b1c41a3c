from tests.support.events import PaperEvent, scripted


def test_the_challenger_meets_each_of_the_others_at_once():
    assert [pairing[3:] for pairing in PaperEvent("gauntlet", 4).open] == [(0, 1), (0, 2), (0, 3)]


def test_the_challenger_ranks_below_those_who_beat_it_and_above_the_rest():
    results = {(0, 2): (1.0, 1.0), (0, 3): (0.5, 1.5), (0, 4): (0.0, 2.0), (0, 5): (1.5, 0.5)}
    event = PaperEvent("gauntlet", 6).play_out(scripted(results))
    assert event.order == [4, 3, 0, 2, 5, 1]
    assert event.standings[2].points == 5.0


def test_the_event_ends_when_the_challenger_withdraws():
    event = PaperEvent("gauntlet", 4)
    event.finish(event.open[:1])
    event.withdraw(0)
    assert event.open == []
    assert event.order == [2, 3, 1, 0]
