import pytest

from aloka_tournaments.models import Match, Rating, Scale, Version
from aloka_tournaments.services import bots, challenges, house, jobs, rating, sweep
from aloka_tournaments.services.errors import RefusedError, TooOftenError
from aloka_tournaments.services.revisions import stir_scale
from tests.support.recomputation import assert_ratings_follow_from_games


def by_chance(cast):
    return lambda south, north: cast.chance.choice(["S", "S", "N", "draw"])


def test_ratings_equal_a_recomputation_with_greedy_at_1500(cast):
    greedy = house.house_version("greedy", "awale")
    versions = [greedy, *(cast.version() for _ in range(3))]
    for format in ("round-robin", "swiss"):
        cast.play(
            cast.tournament(versions, format=format, games_per_match=4), judge=by_chance(cast)
        )

    assert_ratings_follow_from_games(anchor=greedy.pk)
    assert Rating.objects.get(version=greedy).elo == 1500
    assert greedy.history.count() == 2


def test_an_identical_game_scores_in_its_tournament_but_is_rated_once(cast):
    tournament = cast.play(cast.tournament(2, games_per_match=6), moves=["A", "a"])

    match = tournament.matches.get()
    assert (match.first_points, match.second_points) == (6, 0)
    assert [rating.games for rating in Rating.objects.all()] == [2, 2]


def test_groups_that_never_met_get_finite_ratings_and_a_label(cast):
    cast.play(cast.tournament(3))
    apart = cast.play(cast.tournament(2))

    cut_off = Rating.objects.filter(is_cut_off=True, is_provisional=True, elo__range=(0, 3000))
    assert {rating.pk for rating in cut_off} == {entry.version_id for entry in apart.entries.all()}


def test_an_older_version_keeps_its_rating(cast):
    old = cast.version("learner")
    cast.play(cast.tournament([old, cast.version()]))
    cast.play(cast.tournament([cast.version("learner"), cast.version()]))

    assert Rating.objects.filter(version__bot=old.bot).count() == 2


def test_the_sweep_asks_for_one_refit_however_many_results_came(cast, monkeypatch):
    sent = []
    tournament = cast.tournament(3)
    for match in tournament.matches.all():
        cast.play_slice(match)
    monkeypatch.setattr(jobs, "send", lambda *message: sent.append(message))
    sweep.sweep()
    sweep.sweep()

    assert sent == [("aloka.rate", "short", "awale")]
    assert Scale.objects.get().games == 6


def test_a_new_release_of_a_house_bot_is_a_new_version_but_the_anchor_stays(cast, monkeypatch):
    house.ensure_house_bots()
    before = {name: house.house_version(name, "mweso") for name in ("greedy", "search")}
    monkeypatch.setattr(house, "house_source", lambda name: b"# Improved.\n")

    assert house.house_version("greedy", "mweso") == before["greedy"]
    assert house.house_version("search", "mweso").number == 2


class TestChallenges:
    def test_they_are_played_and_not_rated(self, cast):
        old, new = cast.version("mine"), cast.version("mine")
        match = challenges.challenge(cast.owner.pk, new, old, 4)
        cast.play()

        match.refresh_from_db()
        assert (match.games.count(), match.winner) == (4, old)
        assert not Rating.objects.exists()

    def test_they_have_a_rate_limit(self, cast, settings):
        settings.ALOKA_MAX_CHALLENGES_PER_HOUR = 1
        mine, theirs = cast.version(), cast.version(owner=cast.other)
        challenges.challenge(cast.owner.pk, mine, theirs, 2)

        with pytest.raises(TooOftenError, match="1 challenges an hour"):
            challenges.challenge(cast.owner.pk, mine, theirs, 2)
        challenges.challenge(cast.other.pk, theirs, mine, 2)

    @pytest.mark.parametrize(
        ("opponent", "games", "cause"),
        [({"ruleset": "mweso"}, 2, "rulesets"), ({"ready": False}, 2, "working"), ({}, 3, "even")],
    )
    def test_bad_ones_are_refused(self, cast, opponent, games, cause):
        with pytest.raises(RefusedError, match=cause):
            challenges.challenge(cast.owner.pk, cast.version(), cast.version(**opponent), games)
        assert not Match.objects.exists()


class TestLadder:
    @pytest.fixture(autouse=True)
    def _small_budget(self, settings):
        settings.ALOKA_LADDER_BUDGET = 6

    def turn(self):
        rating.refit("awale")
        sweep.sweep()
        return list(Match.objects.filter(kind="ladder", state="queued").order_by("pk"))

    def run_to_rest(self, cast):
        while self.turn():
            cast.play()

    def test_it_rates_everyone_rests_and_wakes_for_a_newcomer_first(self, cast):
        for _ in range(4):
            cast.version()
        self.run_to_rest(cast)
        assert Rating.objects.count() == 4
        assert all(version.ladder_games >= 6 for version in Version.objects.all())

        newcomer = cast.version()
        woken = self.turn()
        assert woken and all(newcomer in (match.first, match.second) for match in woken)

    def test_it_takes_only_the_cores_that_tournaments_leave(self, cast):
        versions = [cast.version() for _ in range(4)]
        busy = cast.tournament(versions)
        assert self.turn() == []

        cast.play(busy, matches=5)
        assert len(self.turn()) == cast.worker.slots - 1

    def test_it_leaves_out_retired_bots_and_older_versions(self, cast):
        old, active, other, retired = (cast.version(name) for name in ("a", "a", "b", "c"))
        bots.set_retired(retired.bot, True)
        self.run_to_rest(cast)

        assert {rating.version for rating in Rating.objects.all()} == {active, other}
        assert old.bot == active.bot

    def test_it_drops_a_pairing_that_only_repeats_its_games(self, cast, settings):
        settings.ALOKA_LADDER_BUDGET = 1000
        cast.version(), cast.version()
        while self.turn():
            cast.play(moves=["A", "a"])

        assert Match.objects.count() < 20

    def test_it_does_not_go_on_offering_matches_that_faults_stop(self, cast):
        cast.version(), cast.version()
        for _ in range(10):
            stir_scale("awale")  # As any other result does.
            Match.objects.filter(pk__in=[m.pk for m in self.turn()]).update(state="stalled")

        assert Match.objects.count() == 3  # The budget of 6 games.

    def test_it_can_be_turned_off(self, cast, settings):
        settings.ALOKA_LADDER = False
        cast.version(), cast.version()
        self.turn()

        assert not Match.objects.exists()
