from itertools import permutations

from hypothesis import given, settings
from hypothesis import strategies as st

from aloka_tournaments.formats import Standing
from aloka_tournaments.formats.rivals import draw_apart
from tests.support.events import PaperEvent


def origins(places):
    """From "A1 B1 A2 B2"."""
    return [
        Standing(0, 0, 0, 0, 0, 0, (), False, False, ord(each[0]), int(each[1]))
        for each in places.split()
    ]


def first_round(places):
    names = places.split()
    event = PaperEvent("single-elimination", len(names), draw=draw_apart(origins(places)))
    return sorted(f"{names[a]}-{names[b]}" for a, b in event.couples(1) if b is not None)


def test_two_seconds_swap_to_avoid_their_winners():
    assert first_round("A1 B1 B2 A2") == ["A1-B2", "B1-A2"]


def test_the_swap_is_between_equal_places_if_that_is_enough():
    # A3 is as near to the seed of C2 as A2 is.
    assert first_round("A1 B1 C1 B2 A2 C2 A3 B3") == ["A1-B3", "B1-A3", "B2-C2", "C1-A2"]


def test_a_bye_is_never_given_up():
    assert first_round("A1 B1 B2") == ["B1-B2"]


def test_nothing_moves_without_rivals():
    assert draw_apart(origins("A1 B1 A2 B2")) == ()
    assert draw_apart([each._replace(group=None) for each in origins("A1 A2")]) == ()


@st.composite
def qualifiers(draw):
    letters = "ABCDE"[: draw(st.integers(2, 5))]
    places = [f"{g}{place}" for place in range(1, 7) for g in draw(st.permutations(letters))]
    return places[: draw(st.integers(2, 12))]


@settings(max_examples=60)
@given(qualifiers(), st.sampled_from(["single-elimination", "double-elimination"]))
def test_no_other_choice_of_opponents_has_fewer_rivals(places, format):
    plain = PaperEvent(format, len(places))
    event = PaperEvent(format, len(places), draw=draw_apart(origins(" ".join(places))))
    higher, lower = zip(*(two for two in event.couples(1) if two[1] is not None), strict=True)

    def rivals(opponents):
        return sum(places[a][0] == places[b][0] for a, b in zip(higher, opponents, strict=True))

    assert rivals(lower) == min(map(rivals, permutations(lower)))
    assert [two[0] for two in event.couples(1)] == [two[0] for two in plain.couples(1)]
    assert sorted(event.play_out().order) == list(range(len(places)))
