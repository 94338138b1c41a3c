import random

import pytest

from aloka_tournaments.jobs import sweep
from aloka_tournaments.ladder import history, recounting, refitting
from aloka_tournaments.matches import challenges, results
from aloka_tournaments.models import Game, Rating, RatingPoint, Refit, Scale, Tally
from aloka_tournaments.orders.fitting import fit_and_pair
from tests.support.recomputation import assert_ratings_follow_from_games


def set_rated(tournament, rated):
    recounting.set_rated(tournament, rated)
    refitting.refit("awale")


def tallies():
    columns = ("south", "north", "south_wins", "draws", "north_wins", "repeats")
    return set(Tally.objects.values_list(*columns))


def chart(version):
    return [(round(point.elo), point.games) for point in version.history.order_by("pk")]


def newer_wins(south, north):
    return "S" if south.pk > north.pk else "N"


def test_a_repeat_of_an_unrated_game_counts_in_its_place(cast):
    players = [cast.version(), cast.version()]
    first, second = (cast.play(cast.tournament(players), moves=["A", "a"]) for _ in range(2))
    both = tallies()

    set_rated(first, False)
    assert [(each[2] + each[4], each[5]) for each in tallies()] == [(1, 0)] * 2
    assert {game.tournament for game in Game.objects.exclude(fingerprint=None)} == {second}

    set_rated(first, True)
    assert tallies() == both


def test_a_version_with_no_rated_game_left_has_no_rating_and_no_chart(cast):
    players = [cast.version() for _ in range(3)]
    cast.play(cast.tournament(players[:2]))
    set_rated(cast.play(cast.tournament(players)), False)

    assert set(Rating.objects.values_list("pk", flat=True)) == {players[0].pk, players[1].pk}
    assert chart(players[2]) == []
    assert_ratings_follow_from_games()


def test_starved_games_and_challenges_stay_out_of_a_recount(cast):
    players = [cast.version(), cast.version()]
    challenges.challenge(cast.owner.pk, *players, 2)
    cast.play()
    tournament = cast.play(cast.tournament(players, rated=False, games_per_match=4))
    tournament.games.filter(number=1).update(starved=True)

    set_rated(tournament, True)

    assert [rating.games for rating in Rating.objects.all()] == [3, 3]


def test_ladder_games_stay_in_a_recount(cast, settings):
    players = [cast.version(), cast.version()]
    settings.ALOKA_LADDER = True
    refitting.refit("awale")
    sweep.sweep()
    cast.play(matches=1)
    before = tallies()

    set_rated(cast.play(cast.tournament(players)), False)

    assert before and tallies() == before


def test_the_charts_are_those_of_a_site_where_it_was_never_rated(cast):
    def play_season(ruleset, rated):
        players = [cast.version(ruleset=ruleset) for _ in range(3)]
        cast.play(cast.tournament(players, ruleset=ruleset))
        blitz = cast.tournament(players[:2], ruleset=ruleset, games_per_match=20, rated=rated)
        cast.play(blitz, judge=newer_wins)
        for _ in range(2):
            cast.play(cast.tournament(players, ruleset=ruleset))
        return players, blitz

    (players, blitz), (twins, _) = play_season("awale", True), play_season("abapa", False)
    plunging = [chart(player) for player in players]
    assert plunging[0][1][0] < plunging[0][0][0]

    set_rated(blitz, False)

    assert len(chart(players[0])) == 3
    assert [chart(player) for player in players] == [chart(twin) for twin in twins]


def test_an_event_changed_during_play_ends_as_if_it_had_begun_so(cast):
    cast.play(cast.tournament(players := [cast.version() for _ in range(4)]))
    before, tournament = tallies(), cast.play(cast.tournament(players), matches=2)
    claim = cast.claim(tournament.matches.filter(state="queued").first())
    assert claim.job.is_rated

    set_rated(tournament, False)
    results.store_games(claim, cast.games(claim.job))
    cast.play(tournament)

    assert tallies() == before


def test_a_fit_from_before_the_change_is_not_stored_after_it(cast):
    tournament = cast.tournament(2)
    cast.play_slice(tournament.matches.get())
    refitting.request_refit("awale")
    claim = cast.claim(Refit.objects.get())
    order = refitting.draw_up(claim)

    recounting.catch_up(recounting.set_rated(tournament, False).ruleset, 60)
    refitting.store(claim, fit_and_pair(order))

    assert not RatingPoint.objects.exists()


def test_nothing_is_fitted_from_half_a_recount_and_the_job_comes_back(cast, monkeypatch):
    tournament = cast.play(cast.tournament(3))
    recounting.set_rated(tournament, False)
    monkeypatch.setattr(refitting, "_RECOUNT_SECONDS", 0)
    Scale.objects.update(due_at=None)

    for _ in range(2):
        assert refitting.due_scales() == ["awale"]
        refitting.request_refit("awale")
        assert refitting.draw_up(cast.claim(Refit.objects.get())) is None


@pytest.mark.parametrize("seed", range(4))
def test_any_mix_of_changes_results_and_half_recounts_ends_right(cast, monkeypatch, seed):
    monkeypatch.setattr(recounting, "MATCHES_IN_A_BATCH", 2)
    monkeypatch.setattr(history, "_GAMES_IN_A_BATCH", 3)
    chance, players = random.Random(seed), [cast.version() for _ in range(4)]
    cast.play(cast.tournament(players[:2]), moves=["A"])
    events = [cast.tournament(players, rated=rated) for rated in (True, False, True)]

    for _ in range(40):
        event = chance.choice(events)
        if chance.random() < 0.3:
            recounting.set_rated(event, chance.random() < 0.5)
        if half_done := recounting.pending("awale").filter(pk=event.pk).first():
            recounting._recount_batch(half_done)
        if match := event.matches.filter(state="queued").first():
            cast.play_slice(match, moves=[chance.choice("AB")])
    refitting.refit("awale")

    assert_ratings_follow_from_games()
    rated = Game.objects.filter(tournament__rated=True)
    assert sum(sum(each[2:]) for each in tallies()) == rated.count()
    assert not Game.objects.filter(tournament__rated=False).exclude(fingerprint=None).exists()
