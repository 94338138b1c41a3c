from datetime import timedelta

import pytest
from django.utils import timezone

from aloka_tournaments.formats import FORMATS
from aloka_tournaments.models import Entry, Game, Tournament, Version
from aloka_tournaments.services import (
    bots,
    entries,
    estimates,
    jobs,
    progress,
    results,
    running,
    sweep,
    tournaments,
)
from aloka_tournaments.services.errors import RefusedError
from aloka_tournaments.services.tournaments import Terms


def open_event(cast, **terms):
    defaults = {"admission": "public", "deadline": timezone.now() + timedelta(hours=1)}
    return cast.tournament([], start=False, **defaults | terms)


def pass_deadline(tournament):
    Tournament.objects.filter(pk=tournament.pk).update(deadline=timezone.now())


def field_after_sweep(tournament):
    sweep.sweep()
    tournament.refresh_from_db()
    return [entry.version for entry in progress.seeded_entries(tournament)]


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"name": " \u200b"}, "name is empty"),
        ({"name": "a\0b"}, "control characters"),
        ({"ruleset": "chess"}, "no ruleset “chess”"),
        ({"format": "ladder"}, "no format “ladder”"),
        ({"time_control": "fast"}, "“fast” is not a time control"),
        ({"time_control": "61s"}, "at most 60 s a move"),
        ({"games_per_match": 3}, "must be even"),
        ({"games_per_match": 1002}, "at most 1000 games"),
        ({"opening_plies": -1}, "0 to 40 plies"),
        ({"rounds": 2}, "Only a Swiss"),
        ({"format": "swiss", "rounds": 5}, "rounds"),
        ({"third_place": True}, "Only single elimination"),
        ({"ruleset": "mweso"}, "plays the ruleset awale"),
        ({"deadline": timezone.now()}, "already passed"),
    ],
)
def test_bad_terms_are_named_and_store_nothing(cast, terms, cause):
    versions = [cast.version(), cast.version()]
    with pytest.raises(RefusedError, match=cause):
        tournaments.create_tournament(None, Terms(**{"name": "Cup"} | terms), versions)

    assert not Tournament.objects.exists() and not Entry.objects.exists()


def test_a_field_is_refused_when_too_small_too_large_or_doubled(cast, settings):
    settings.ALOKA_MAX_ENTRANTS = 2
    a, b, c = (cast.version() for _ in range(3))
    for field, cause in (([a], "at least 2"), ([a, b, c], "at most 2"), ([a, a], "twice")):
        with pytest.raises(RefusedError, match=cause):
            cast.tournament(field)
    assert not Tournament.objects.exists()


def test_an_entrant_without_a_working_version_is_left_out_and_the_event_starts(cast):
    broken = cast.version(ready=False)
    tournament = cast.play(cast.tournament([broken, cast.version(), cast.version()]))

    assert (tournament.status, tournament.size) == ("finished", 2)
    assert tournament.entries.get(bot=broken.bot).status == "no-version"


def test_a_start_that_is_refused_changes_nothing(cast):
    tournament = cast.tournament([cast.version(ready=False), cast.version()], start=False)
    with pytest.raises(RefusedError, match="and has 1"):
        running.start(tournament)

    assert set(tournament.entries.values_list("status", "seed")) == {("entered", None)}


def test_a_person_has_one_entry_and_may_swap_it(cast):
    tournament = open_event(cast)
    first, second = cast.version().bot, cast.version().bot
    entry = entries.enter(tournament, first)
    with pytest.raises(RefusedError, match="may enter 1 bot"):
        entries.enter(tournament, second)

    entries.withdraw(entry)
    assert entries.enter(tournament, second).bot == second


def test_a_join_code_is_needed_and_read_kindly(cast):
    tournament, bot = open_event(cast, admission="code"), cast.version().bot
    with pytest.raises(RefusedError, match="join code"):
        entries.enter(tournament, bot, "clé")

    code = tournament.join_code.lower()
    assert entries.enter(tournament, bot, f" {code[:4]}-{code[4:]}\n")


def test_the_deadline_takes_the_active_versions_however_late_the_sweep(cast):
    tournament = open_event(cast)
    rival = cast.version(owner=cast.other)
    entries.enter(tournament, rival.bot)
    entry = entries.enter(tournament, cast.version("mine").bot)
    in_time = cast.version("mine")
    pass_deadline(tournament)
    cast.version("mine")

    with pytest.raises(RefusedError, match="deadline"):
        entries.withdraw(entry)
    assert field_after_sweep(tournament) == [rival, in_time]
    assert tournament.status == "running"


def test_the_deadline_waits_for_a_build_that_was_uploaded_in_time(cast):
    tournament = open_event(cast)
    entries.enter(tournament, cast.version(owner=cast.other).bot)
    entries.enter(tournament, cast.version("mine").bot)
    building = cast.version("mine", status="building", state="queued")
    pass_deadline(tournament)
    assert field_after_sweep(tournament) == []

    Version.objects.filter(pk=building.pk).update(status="ready", state="done")
    building.refresh_from_db()
    bots.activate(building, as_of_upload=True)
    assert building in field_after_sweep(tournament)


def test_an_upload_in_time_counts_even_if_a_late_one_is_built_first(cast):
    tournament = open_event(cast)
    entries.enter(tournament, cast.version(owner=cast.other).bot)
    entries.enter(tournament, cast.version("mine").bot)
    in_time = cast.version("mine", status="building", state="running")
    pass_deadline(tournament)
    late = cast.version("mine")

    Version.objects.filter(pk=in_time.pk).update(status="ready", state="done")
    entries.admit_overtaken(in_time, late)
    assert in_time in field_after_sweep(tournament)


def test_an_event_that_cannot_start_stays_open_and_a_new_deadline_thaws_it(cast):
    tournament = open_event(cast)
    entries.enter(tournament, cast.version("mine").bot)
    pass_deadline(tournament)
    assert field_after_sweep(tournament) == []
    assert tournament.status == "open" and tournament.frozen_at

    later = Terms(**vars(Terms.of(tournament)) | {"deadline": timezone.now() + timedelta(days=1)})
    tournament = tournaments.edit_tournament(tournament, later)
    entries.enter(tournament, cast.version(owner=cast.other).bot)
    newer = cast.version("mine")
    assert newer in field_after_sweep(running.start(tournament))


def test_a_pause_keeps_the_pair_in_hand_and_starts_no_other(cast):
    tournament = cast.tournament(4)
    claim = cast.claim(tournament.matches.earliest("pk"))
    running.pause(tournament)
    results.store_games(claim, cast.games(claim.job))
    sweep.sweep()

    assert cast.play(tournament).games_played == 2
    assert cast.play(running.resume(tournament)).status == "finished"


def test_a_cancelled_event_keeps_its_games_and_takes_no_more(cast):
    tournament = cast.play(cast.tournament(4), matches=2)
    claim = cast.claim(tournament.matches.filter(state="queued").earliest("pk"))
    tournament = running.cancel(tournament)

    with pytest.raises(jobs.ClaimLostError):
        results.store_games(claim, cast.games(claim.job))
    assert Game.objects.count() == 4
    assert sum(line.standing.points for line in progress.standings(tournament)) == 4


@pytest.mark.parametrize("format", FORMATS)
def test_a_disqualified_entrant_plays_no_more_and_ranks_last(cast, format):
    tournament = cast.play(cast.tournament(6, format=format), matches=1)
    entry = tournament.entries.get(seed=2)
    running.disqualify(entry)
    last_game = Game.objects.latest("pk").pk

    assert cast.play(tournament).status == "finished"
    later = Game.objects.filter(pk__gt=last_game)
    assert later.exists()
    assert not any(entry.version in (game.south, game.north) for game in later)
    assert progress.standings(tournament)[-1].entry == entry


def test_running_it_again_takes_todays_version_of_an_authors_bot(cast):
    tournament, picked = open_event(cast, games_per_match=4), cast.version("picked")
    entries.add_versions(tournament, [picked])
    entries.enter(tournament, cast.version("theirs", owner=cast.other).bot)
    cast.play(running.start(tournament))
    cast.version("picked")
    newer = cast.version("theirs", owner=cast.other)

    again = running.start(tournaments.copy_tournament(tournament, cast.organiser.pk))
    assert set(field_after_sweep(again)) == {picked, newer}
    assert again.games_per_match == 4 and again.seed != tournament.seed


def test_the_estimate_follows_the_clock_and_then_the_games(cast):
    quick, slow = (cast.tournament(6, time_control=time) for time in ("100ms", "10s"))
    at_first = estimates.seconds_left(slow)
    assert at_first == pytest.approx(100 * estimates.seconds_left(quick), rel=0.01)

    assert estimates.seconds_left(cast.play(slow, matches=1)) < at_first / 100
    assert estimates.seconds_left(cast.play(slow)) is None
