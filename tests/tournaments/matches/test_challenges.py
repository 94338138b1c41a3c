import pytest

from aloka_tournaments.matches import challenges, slices
from aloka_tournaments.models import Match, Rating
from aloka_tournaments.refusals import RefusedError, TooOftenError
from tests.support.challenges import challenge_active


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


@pytest.mark.parametrize(
    ("terms", "field", "cause"),
    [
        ({"sprt": "10,0"}, "sprt", "the lower first.*“10,0”"),
        ({"sprt": "nan,5"}, "sprt", "“nan,5”"),
        ({"sprt": ""}, "sprt", "two numbers"),
        ({"games": 20_002}, "games", "at most 20000 games"),
        ({"games": 102, "sprt": None}, "games", "at most 100 games"),
        ({"time_control": "6s"}, "time_control", "at most 5 s a move"),
        ({"time_control": "3m+0s"}, "time_control", "at most 5 s a move"),
        ({"time_control": "1s+20s"}, "time_control", "at most 5 s a move"),
        ({"openings": "/etc/passwd"}, "openings", "random, book"),
    ],
)
def test_bad_terms_are_refused_by_name(cast, terms, field, cause):
    with pytest.raises(RefusedError, match=cause) as refusal:
        challenge_active(cast, **terms)
    assert refusal.value.field == field
    assert not Match.objects.exists()


def test_a_slow_ladders_time_is_always_allowed(cast, settings):
    settings.ALOKA_LADDER_TIME = "10s"
    assert challenge_active(cast, time_control="8 s").time_control == "8s"


def test_the_terms_reach_the_worker(cast):
    match = challenge_active(cast, time_control="20ms", openings="Book", adjudicate=True)

    orders = [slices.draw_up_slice(cast.claim(cast.next_slice(match))) for _core in range(2)]

    assert [(order.first_pair, order.pairs) for order in orders] == [(0, 1), (1, 2)]
    given = orders[0].settings
    assert given == orders[1].settings
    assert (str(given.time_control), given.adjudicate, len(given.lines) > 1) == ("20ms", True, True)
    assert match.queue == "games.c+python"


def test_adjudication_is_refused_where_no_worker_could_build_the_judge(cast):
    cast.lose_language("c")
    with pytest.raises(RefusedError, match="C compiler"):
        challenge_active(cast, adjudicate=True)


def test_nobody_promotes_another_persons_version(cast):
    theirs, mine = cast.version(owner=cast.other), cast.version()
    with pytest.raises(RefusedError, match="your own"):
        challenges.challenge(cast.owner.pk, theirs, mine, promote=True)


def test_only_tests_count_towards_the_limit_at_once(cast, settings):
    settings.ALOKA_MAX_TESTS_AT_ONCE = 1
    first = challenge_active(cast)
    with pytest.raises(TooOftenError, match=r"1 test at once\. Try again when"):
        challenge_active(cast)
    challenge_active(cast, owner=cast.other)
    for _ in range(8):
        challenge_active(cast, 100, sprt=None)

    challenges.stop(first)

    assert challenge_active(cast).sprt
