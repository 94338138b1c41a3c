"""Real threads on real connections. The full run does the same on PostgreSQL."""

from functools import partial

import pytest

from aloka_tournaments.bots import deleting, managing
from aloka_tournaments.jobs import sweep
from aloka_tournaments.matches import challenges
from aloka_tournaments.models import GameLog, Match, SeenGame, Slice
from tests.support.challenges import challenge_active, newer_wins, playing, queued
from tests.tournaments.jobs.test_races import together

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]


def test_slices_that_end_together_are_each_counted_once(cast):
    cast.worker.cores = cast.worker.slots = 4
    cast.worker.save()
    matches = [
        challenge_active(cast, 24, sprt=None, promote=True, owner=owner)
        for owner in (cast.owner, cast.other)
    ]
    while pieces := [piece for match in matches for piece in queued(match)]:
        together(*(playing(cast, piece, judge=newer_wins) for piece in pieces), sweep.sweep)
        sweep.sweep()

    for match in matches:
        match.refresh_from_db()
        numbers = match.games.order_by("pk").values_list("number", flat=True)
        assert list(numbers) == list(range(1, 25))
        assert (match.first_points, match.promotion) == (24, "promoted")
    assert not Slice.objects.exists()


def last_slices(cast):
    match = challenge_active(cast, 8, sprt=None, promote=True)
    cast.play_slice(match, pairs=2, judge=newer_wins)
    return match, [playing(cast, piece, judge=newer_wins) for piece in queued(match)]


def test_the_owners_choice_stands_against_a_promotion_at_the_same_moment(cast):
    match, endings = last_slices(cast)
    together(*endings, partial(managing.activate, match.second))

    match.refresh_from_db()
    assert (match.state, match.first.bot.active_version) == ("done", match.second)


def test_a_bot_is_deleted_as_its_test_ends(cast):
    match, endings = last_slices(cast)
    together(*endings, partial(deleting.delete_bot, match.first.bot), sweep.sweep)

    match.refresh_from_db()
    assert match.first.bot.active_version is None
    assert match.games.count() == match.games_played
    assert not any(model.objects.exists() for model in (GameLog, Slice, SeenGame))


def test_requests_at_the_same_moment_keep_to_the_limit(cast, settings):
    settings.ALOKA_MAX_TESTS_AT_ONCE = 2
    players = cast.version(), cast.version()
    together(*[partial(challenges.challenge, cast.owner.pk, *players, sprt="0,10")] * 4)

    assert Match.objects.count() == 2
