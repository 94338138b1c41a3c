"""Only a refit reads the whole field, and only a change to its input asks for one."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.db.models import OuterRef

from aloka_tournaments.jobs import sweep
from aloka_tournaments.ladder import counting, refitting
from aloka_tournaments.matches import challenges
from aloka_tournaments.models import Bot, Match, Rating, Scale, Version


def add_rated_versions(cast, count):
    bots = Bot.objects.bulk_create(
        Bot(owner=cast.other, ruleset="awale", name=f"crowd-{n}") for n in range(count)
    )
    ready = {"number": 1, "size": 1, "status": "ready", "state": "done", "language": "python"}
    versions = Version.objects.bulk_create(Version(bot=bot, **ready) for bot in bots)
    own = Version.objects.filter(bot=OuterRef("pk")).values("pk")
    Bot.objects.filter(owner=cast.other).update(active_version=own)
    figures = {"elo": 1500, "margin": 99, "games": 9, "is_provisional": False, "is_cut_off": False}
    Rating.objects.bulk_create(Rating(version=v, ruleset="awale", **figures) for v in versions)


def is_refit_wanted():
    Scale.objects.update(due_at=None)
    return refitting.due_scales() == ["awale"]


@contextmanager
def counting_work():
    """On SQLite, its steps, so that rows that a query only scans count too. Elsewhere, rows."""
    work = []

    def add_rows(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        work.extend([None] * max(context["cursor"].rowcount, 1))
        return result

    if connection.vendor != "sqlite":
        with connection.execute_wrapper(add_rows):
            yield work
        return
    connection.connection.set_progress_handler(lambda: work.append(None), 1)
    try:
        yield work
    finally:
        connection.connection.set_progress_handler(None, 1)


def test_a_new_version_a_result_and_a_refill_cost_the_same_in_any_field(cast):
    def work_between_refits():
        with counting_work() as work:
            cast.version()
            cast.play_slice(Match.objects.filter(state="queued").first())
            sweep.sweep()
        assert Match.objects.filter(state="queued").count() == cast.worker.slots
        return len(work)

    cast.version(), cast.version()
    refitting.refit("awale")
    sweep.sweep()
    work_between_refits()  # The first time makes some rows.
    among_few = work_between_refits()
    add_rated_versions(cast, crowd := 1000)

    assert work_between_refits() < among_few + crowd / 2


@pytest.mark.parametrize(
    "arrange",
    [
        lambda cast, field: cast.tournament(field, rated=False).matches.get(),
        lambda cast, field: challenges.challenge(cast.owner.pk, *field, games=2),
    ],
    ids=["unrated tournament", "challenge"],
)
def test_unrated_games_are_counted_and_ask_for_no_refit(cast, settings, arrange):
    settings.ALOKA_LADDER = False
    field = [cast.version(), cast.version()]
    refitting.refit("awale")

    cast.play_slice(arrange(cast, field))
    sweep.sweep()

    assert Scale.objects.get().games == counting.games_by_scale()["awale"] > 0
    assert not is_refit_wanted()


def test_a_starved_ladder_game_is_unrated_but_asks_for_another_plan(cast):
    cast.version(), cast.version()
    refitting.refit("awale")
    sweep.sweep()

    cast.play_slice(Match.objects.filter(state="queued").first(), starved=True)
    sweep.sweep()

    assert is_refit_wanted()
