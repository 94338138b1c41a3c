"""A stage that takes the latest versions, and gets its entrants after its deadline."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from aloka_tournaments.bots.managing import activate
from aloka_tournaments.events import setting_up, starting
from aloka_tournaments.events.entrants import disqualifying
from aloka_tournaments.events.stages import filling
from aloka_tournaments.events.terms import Terms
from aloka_tournaments.models import Tournament
from tests.support.stages import listed, stage_after, swept

HOUR = timedelta(hours=1)


@pytest.fixture
def final(cast):
    terms = {"keeps_versions": False, "starts_at_deadline": False}
    return stage_after(cast, cast.tournament(3), 3, deadline=timezone.now() + HOUR, **terms)


def pass_deadline(stage):
    Tournament.objects.filter(pk=stage.pk).update(deadline=timezone.now())


def edit(stage, admit_late=None, **changes):
    stage.refresh_from_db()
    setting_up.edit_tournament(stage, replace(Terms.of(stage), **changes), admit_late=admit_late)


def number_that_plays(stage):
    return starting.start(stage).entries.get(bot__name="bot-1").version.number


def empty_and_fill_again(stage):
    disqualifying.disqualify(stage.previous.entries.get(bot__name="bot-3"))
    assert filling.problem(swept(stage))
    assert listed(stage) == []
    edit(stage, advance=2)


@pytest.mark.parametrize(
    ("in_time", "late", "plays"), [([2, 1], [3], 1), ([2], [1], 2), ([2, 3, 2], [1, 4, 3], 2)]
)
@pytest.mark.parametrize("is_filled_twice", [False, True])
def test_the_version_that_was_active_plays(cast, final, in_time, late, plays, is_filled_twice):
    bot = final.previous.entries.get(bot__name="bot-1").bot

    def choose(numbers):
        for number in numbers:
            activate(bot.versions.filter(number=number).first() or cast.version("bot-1"))

    if is_filled_twice:
        cast.play(final.previous)
    choose(in_time)
    pass_deadline(final)
    swept(final)
    choose(late)
    if is_filled_twice:
        empty_and_fill_again(final)
    else:
        cast.play(final.previous)

    assert number_that_plays(final) == plays


@pytest.mark.parametrize("is_overtaken", [False, True])
def test_an_upload_in_time_plays_however_late_it_is_built(cast, final, is_overtaken):
    older = cast.version("bot-1").bot.versions.get(number=1)
    upload = cast.upload("bot-1")
    pass_deadline(final)
    activate(cast.version("bot-1") if is_overtaken else older)
    cast.build(upload)
    activate(older)
    cast.play(final.previous)

    assert number_that_plays(final) == upload.number


def test_versions_that_the_organiser_kept_outlast_a_problem(cast, final):
    cast.play(final.previous)
    pass_deadline(final)
    swept(final)
    cast.version("bot-1")
    edit(final, admit_late=False, deadline=timezone.now() + HOUR)
    empty_and_fill_again(final)

    assert number_that_plays(final) == 1


def test_the_same_versions_of_a_second_run_outlast_a_problem(cast, final):
    cast.play(final.previous)
    played = cast.play(starting.start(final))
    cast.version("bot-1")
    again = setting_up.copy_tournament(played, cast.organiser.pk, same_versions=True)
    empty_and_fill_again(again)

    assert number_that_plays(again) == 1
