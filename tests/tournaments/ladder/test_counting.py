from dataclasses import replace

import pytest

from aloka_tournaments.jobs import sweep
from aloka_tournaments.ladder import counting, refitting
from aloka_tournaments.matches import batches, slices
from aloka_tournaments.models import Game, Match, Rating, Scale, Tally, Tournament, Version
from aloka_tournaments.orders.fitting import fit_and_pair
from tests.support.recomputation import assert_ratings_follow_from_games


def tallied():
    rows = Tally.objects.values_list("south_wins", "draws", "north_wins", "repeats")
    return sum(sum(row[:3]) for row in rows), sum(row[3] for row in rows)


def test_the_number_of_games_is_right_before_and_after_they_are_counted(cast, monkeypatch):
    monkeypatch.setattr(counting, "GAMES_IN_A_BATCH", 3)
    cast.play_slice(cast.tournament(2, games_per_match=8).matches.get(), moves=["A", "a"])
    assert (counting.games_by_scale()["awale"], tallied()) == (8, (0, 0))

    counting.catch_up("awale", 0)
    assert (counting.games_by_scale()["awale"], Scale.objects.get().games) == (8, 3)
    counting.catch_up("awale", 60)
    assert (counting.games_by_scale()["awale"], tallied()) == (8, (2, 6))
    assert counting.scales_behind() == []


@pytest.mark.parametrize(("take_out", "left"), [("void_games", 6), ("remove_games", 2)])
def test_a_repeat_counts_in_place_of_a_game_that_is_taken_out(cast, settings, take_out, left):
    settings.ALOKA_LADDER = True
    cast.version(), cast.version()
    refitting.refit("awale")
    sweep.sweep()
    matches = Match.objects.order_by("pk")
    for number in range(3):
        cast.play_slice(matches[number], moves=["A", "a"])
        if number == 1:  # The last one's games stay new.
            counting.catch_up("awale", 60)

    getattr(counting, take_out)(Game.objects.filter(match__in=[matches[0], matches[2]]))
    counting.catch_up("awale", 60)

    assert set(Game.objects.exclude(fingerprint=None)) == set(matches[1].games.all())
    assert (tallied(), counting.games_by_scale()["awale"]) == ((2, 0), left)
    assert [version.ladder_games for version in Version.objects.all()] == [2, 2]


@pytest.fixture
def large_site(cast, monkeypatch):
    cast.worker.cores = cast.worker.slots = 100
    cast.worker.save()
    monkeypatch.setattr(batches, "_large_site", None)  # And forgotten again after the test.
    monkeypatch.setattr(slices, "_last_announced", (0, 0))


@pytest.mark.parametrize("hidden", [False, True])
def test_a_large_site_shows_that_a_match_began_at_the_next_sweep(cast, large_site, hidden):
    before = cast.tournament(2, hidden=hidden)
    sweep.sweep()
    before.refresh_from_db()
    assert slices.draw_up(cast.claim(before.matches.get()))
    sweep.sweep()

    after = Tournament.objects.get()
    risen = after.revision - before.revision, after.hidden_revision - before.hidden_revision
    assert risen == (not hidden, hidden)


def test_a_large_site_leaves_most_results_to_a_later_batch(cast, large_site, monkeypatch):
    monkeypatch.setattr(batches.random, "random", iter([0.5, 0.01, 0.5]).__next__)
    tournament, played = cast.tournament(3), []
    for match in tournament.matches.all():
        cast.play_slice(match)
        tournament.refresh_from_db()
        played.append(tournament.matches_played)
    assert (played, tournament.status) == ([0, 2, 2], "running")

    sweep.sweep()
    tournament.refresh_from_db()
    assert (tournament.status, tournament.games_played) == ("finished", 6)


def test_a_fit_is_read_and_written_in_parts_and_outlives_a_crash_between_them(cast, monkeypatch):
    monkeypatch.setattr(refitting, "TALLIES_AT_ONCE", 4)
    monkeypatch.setattr(refitting, "RATINGS_AT_ONCE", 1)
    for match in cast.tournament(4).matches.order_by("pk")[:4]:
        cast.play_slice(match)
    write, batches_left = refitting._write, [None]
    monkeypatch.setattr(refitting, "_write", lambda *what: batches_left.pop() or write(*what))
    with pytest.raises(IndexError):
        refitting.refit("awale")
    monkeypatch.setattr(refitting, "_write", write)
    assert Rating.objects.count() == 1

    refitting.refit("awale")
    assert_ratings_follow_from_games()
    assert not refitting._stale().exists()


def test_a_large_field_keeps_a_rating_that_has_hardly_moved(cast, monkeypatch):
    monkeypatch.setattr(refitting, "LARGE_FIELD", 1)
    cast.play(cast.tournament(2))
    before = dict(Rating.objects.values_list("pk", "elo"))
    shifts = dict(zip(before, (0.04, 0.06), strict=True))

    def shifted(order):
        outcome = fit_and_pair(order)
        moved = {pk: e._replace(elo=e.elo + shifts[pk]) for pk, e in outcome.estimates.items()}
        return replace(outcome, estimates=moved)

    monkeypatch.setattr(refitting, "fit_and_pair", shifted)
    counting.record_change("awale")
    refitting.refit("awale")

    after = dict(Rating.objects.values_list("pk", "elo"))
    assert [after[pk] - before[pk] for pk in before] == pytest.approx([0, 0.06])
