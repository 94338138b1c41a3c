"""A stage whose previous one is replaced by a newer tournament."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from aloka_tournaments.bots.deleting import delete_bot
from aloka_tournaments.clubs import archiving, leaving, members
from aloka_tournaments.events import life_cycle, setting_up, starting
from aloka_tournaments.events.entrants import awaited_builds, entries
from aloka_tournaments.events.entrants.disqualifying import disqualify, later_entries
from aloka_tournaments.events.entrants.reinstating import reinstate
from aloka_tournaments.events.front_pages import Time, write_front_page
from aloka_tournaments.events.revisions import raise_revisions_showing
from aloka_tournaments.events.standings import ranked_entries
from aloka_tournaments.events.terms import Terms
from aloka_tournaments.models import Bot, Club, Tournament
from aloka_tournaments.moderation import helpers, hidden_names
from aloka_tournaments.refusals import RefusedError
from tests.support.stages import listed, stage_after

DAY = timedelta(days=1)


def locked_by(change, *arguments, **options):
    """The ids of tournaments, in the order in which each is first updated."""
    with CaptureQueriesContext(connection) as queries:
        change(*arguments, **options)
    update = re.compile(r'UPDATE "tournaments_tournament" .*"id" = (\d+)')
    locked = [int(found[1]) for query in queries if (found := update.match(query["sql"]))]
    return list(dict.fromkeys(locked))


def entered(cast, **terms):
    heats = cast.tournament([], start=False, admission="public", **terms)
    bots = [cast.version(owner=owner).bot for owner in (cast.owner, cast.other)]
    for bot in bots:
        entries.enter(heats, bot, shares_source=True)
    return heats, bots


def test_a_cancelled_first_stage_comes_back_with_its_contest_and_authors_agree_again(cast):
    heats, bots = entered(cast, requires_sources=True)
    final = stage_after(cast, heats, requires_sources=True)
    times = [Time("Launch", timezone.now() - DAY), Time("Ceremony", timezone.now() + DAY)]
    write_front_page(heats, name="Cup", rules="Be fair.", prizes="A calabash", times=times)
    helpers.add_helper(heats, (helper := cast.user("helper")).pk, cast.organiser.pk)

    again = setting_up.copy_tournament(life_cycle.cancel(heats), cast.organiser.pk)
    setting_up.edit_tournament(final, replace(Terms.of(final), previous_id=again.pk))

    page = again.front_page
    assert (page.name, page.rules, page.prizes) == ("Cup", "Be fair.", "A calabash")
    assert [time.title for time in page.times.all()] == ["Ceremony"]
    assert heats.front_page.times.count() == 2
    assert [line.helper for line in again.log.all()] == list(again.helpers.all()) == [helper]
    assert (again.requires_sources, listed(again)) == (True, [])
    with pytest.raises(RefusedError, match="must agree"):
        entries.enter(again, bots[0])


def test_a_challenger_keeps_its_place_until_its_author_agrees_again(cast):
    heats, bots = entered(cast, requires_sources=True, format="gauntlet")
    cancelled = life_cycle.cancel(starting.start(heats))
    again = setting_up.copy_tournament(cancelled, cast.organiser.pk, same_versions=True)
    assert list(again.entries.values_list("status", "version")) == [("withdrawn", None)]

    for bot in reversed(bots):
        entries.enter(again, bot, shares_source=True)
    assert listed(again) == [bot.name for bot in bots]


def test_a_finished_tournament_comes_back_with_its_entrants_and_reads_no_source(cast):
    heats, bots = entered(cast, requires_sources=True)
    again = setting_up.copy_tournament(cast.play(starting.start(heats)), cast.organiser.pk)
    assert (again.requires_sources, listed(again)) == (False, [bot.name for bot in bots])


@pytest.mark.parametrize(
    "change",
    [
        lambda bot, _club: hidden_names.raise_revisions_naming([bot]),
        lambda bot, _club: awaited_builds.begin_upload(bot.owner_id, bot.ruleset),
        lambda bot, _club: raise_revisions_showing(bot),
        lambda bot, _club: delete_bot(bot),
        lambda _bot, club: archiving.archive(club),
    ],
    ids=["hiding", "uploading", "renaming", "deleting", "archiving"],
)
def test_a_stage_is_locked_after_its_previous_one_whatever_their_ids(cast, change):
    field, club = [cast.version(), cast.version()], Club.objects.create(name="Club")
    final, heats, semi = (cast.tournament(field, start=False).pk for _ in range(3))
    for stage, previous in ((heats, None), (semi, heats), (final, semi)):
        Tournament.objects.filter(pk=stage).update(previous=previous, advance=2, club=club)

    assert locked_by(change, field[0].bot, club) == [heats, semi, final]


def test_a_member_who_leaves_with_several_bots_locks_their_tournaments_in_order(cast):
    field, rival = [cast.version(), cast.version()], cast.version(owner=cast.other)
    events = [cast.tournament([version, rival]).pk for version in reversed(field)]
    club = Club.objects.create(name="Club", is_private=False)
    Bot.objects.filter(owner=cast.owner).update(club=club)

    assert locked_by(leaving.leave, members.add_member(club, cast.owner.pk)) == events
    assert not club.bots.filter(is_deleted=False).exists()


def test_a_decision_locks_sibling_stages_by_id_whichever_have_started(cast):
    heats = cast.play(cast.tournament(3))
    started, still_open = stage_after(cast, heats), stage_after(cast, heats)
    after_started = stage_after(cast, starting.start(started))
    entry = ranked_entries(heats)[0].entry
    in_order = [heats.pk, started.pk, still_open.pk, after_started.pk]

    for decide, status in ((disqualify, "entered"), (reinstate, "disqualified")):
        assert locked_by(decide, entry, also_in=later_entries(entry, status)) == in_order


def test_a_stage_that_comes_to_follow_its_sibling_is_locked_as_others_still_see_it(cast):
    heats = cast.tournament(2, start=False)
    final, semi = stage_after(cast, heats), stage_after(cast, heats)
    terms = replace(Terms.of(final), previous_id=semi.pk)

    assert locked_by(setting_up.edit_tournament, final, terms) == [heats.pk, final.pk, semi.pk]
