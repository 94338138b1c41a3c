from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from aloka_tournaments.bots.deleting import delete_bot
from aloka_tournaments.events import life_cycle, revealing, setting_up, starting
from aloka_tournaments.events.entrants import disqualifying, entries
from aloka_tournaments.events.stages import chain, filling
from aloka_tournaments.events.standings import seeded_entries
from aloka_tournaments.events.terms import Terms
from aloka_tournaments.models import Entry, Fault, Tournament
from aloka_tournaments.refusals import RefusedError
from tests.support.stages import listed, newer_wins, ranking, stage_after, swept


def edit(tournament, **changes):
    tournament.refresh_from_db()
    return setting_up.edit_tournament(tournament, replace(Terms.of(tournament), **changes))


def versions(tournament):
    return [entry.version for entry in seeded_entries(tournament)]


def in_an_hour():
    return timezone.now() + timedelta(hours=1)


def test_start_takes_the_first_places_in_their_order_with_the_same_versions(cast):
    played = [cast.version() for _ in range(3)]
    heats = cast.tournament(played, rated=False)
    final = stage_after(cast, heats)
    with pytest.raises(RefusedError, match="until the previous one, “Spring Cup”, has finished"):
        starting.start(final)
    cast.play(heats, judge=newer_wins)
    cast.version(played[2].bot.name)

    assert versions(starting.start(final)) == [played[2], played[1]]


def test_the_sweep_fills_a_stage_once_and_starts_it_only_if_asked(cast):
    heats = cast.tournament(3)
    by_hand, by_itself = (stage_after(cast, heats, starts_after_previous=x) for x in (False, True))
    assert (listed(swept(by_itself)), by_itself.status) == ([], "open")
    cast.play(heats)

    assert swept(by_itself).status == "running"
    assert (listed(swept(by_hand)), by_hand.status) == (["bot-1", "bot-2"], "open")
    assert by_hand.revision == swept(by_hand).revision


def test_latest_versions_follow_their_bots_to_the_new_deadline(cast):
    heats = cast.tournament(3)
    final = stage_after(
        cast, heats, keeps_versions=False, deadline=in_an_hour(), starts_after_previous=True
    )
    cast.play(heats)
    assert (listed(swept(final)), final.status) == (["bot-1", "bot-2"], "open")

    better = cast.version("bot-2")
    Tournament.objects.filter(pk=final.pk).update(deadline=timezone.now())
    cast.version("bot-1")

    assert versions(swept(final)) == [versions(heats)[0], better]


def test_a_deadline_that_passes_before_the_previous_stage_ends_still_holds(cast):
    heats = cast.tournament(2)
    final = stage_after(cast, heats, keeps_versions=False, deadline=in_an_hour())
    in_time = cast.version("bot-1")
    Tournament.objects.filter(pk=final.pk).update(deadline=timezone.now())
    cast.version("bot-1")
    assert (swept(final).status, final.frozen_at) == ("open", None)
    cast.play(heats)

    assert versions(swept(final)) == [in_time, versions(heats)[1]]


def test_two_versions_of_one_bot_both_stay_as_they_were(cast):
    played = [cast.version("twin"), cast.version("twin")]
    final = stage_after(cast, cast.play(cast.tournament(played)), keeps_versions=False)
    cast.version("twin")

    assert versions(starting.start(final)) == played


def test_the_next_in_line_replaces_whoever_is_out_and_the_others_keep_their_entries(cast):
    heats = cast.tournament(5)
    final = stage_after(cast, heats)
    disqualifying.remove_entrant(heats.entries.get(seed=0), Entry.Status.DISQUALIFIED)
    cast.play(heats)
    assert listed(swept(final)) == ["bot-2", "bot-3"]
    kept = final.entries.get(bot__name="bot-3")

    delete_bot(final.entries.get(bot__name="bot-2").bot)
    assert listed(swept(final)) == ["bot-3", "bot-4"]

    barred = final.entries.filter(bot__name="bot-4")
    for status, second in (("disqualified", "bot-5"), ("entered", "bot-4")):
        barred.update(status=status)
        filling.refill(final)
        assert listed(final) == ["bot-3", second]
    assert final.entries.get(bot__name="bot-3") == kept


def test_a_hidden_stage_fills_nothing_until_all_of_it_is_revealed(cast):
    heats = cast.tournament(3, hidden=True)
    final = stage_after(cast, heats, starts_after_previous=True)
    cast.play(heats)
    revealing.reveal(heats, 2)

    assert (listed(swept(final)), filling.qualifiers(final), filling.problem(final)) == ([], [], "")
    with pytest.raises(RefusedError, match="hidden results are revealed"):
        starting.start(final)

    revealing.reveal(heats)
    assert swept(final).status == "running"


def test_group_rivals_do_not_meet_first_and_keep_their_seeds(cast):
    groups = cast.play(cast.tournament(4, groups=2))
    final = starting.start(stage_after(cast, groups, 4))

    assert [entry.name for entry in seeded_entries(final)] == ranking(groups)
    assert set(final.matches.values_list("first_seed", "second_seed")) == {(0, 2), (1, 3)}
    assert cast.play(final).status == "finished"


def test_too_few_entrants_stop_the_sweep_until_fewer_advance(cast):
    heats = cast.tournament(3, start=False)
    final = stage_after(cast, heats, 4, starts_after_previous=True)
    cast.play(starting.start(heats))

    assert swept(final).status == "open"
    assert "takes 4 entrants" in filling.problem(final)
    assert filling.problem(final).endswith("“Spring Cup” is only 3.")
    assert not Fault.objects.exists()

    edit(final, advance=3)
    assert (swept(final).status, final.size) == ("running", 3)


def test_a_cancelled_previous_stage_can_be_replaced(cast):
    heats = cast.tournament(3)
    final = stage_after(cast, heats, deadline=in_an_hour())
    life_cycle.cancel(heats)
    Tournament.objects.filter(pk=final.pk).update(deadline=timezone.now())

    assert "“Spring Cup”, was cancelled" in filling.problem(swept(final))
    with pytest.raises(RefusedError, match="was cancelled"):
        starting.start(final)

    again = setting_up.copy_tournament(heats, cast.organiser.pk)
    edit(final, previous_id=again.pk)
    cast.play(starting.start(again))
    assert swept(final).status == "running"


def test_a_loop_is_refused_and_one_that_got_in_is_named(cast):
    first = cast.tournament([], start=False, admission="public")
    second = stage_after(cast, first, name="Second")
    third = stage_after(cast, second, name="Third")
    assert chain.contest_stages(second) == [first, second, third]

    for previous in (first, third):
        with pytest.raises(RefusedError, match="loop"):
            edit(first, previous_id=previous.pk, advance=2, admission="organiser")
    assert Tournament.objects.get(pk=first.pk).previous is None

    Tournament.objects.filter(pk=first.pk).update(previous=third, advance=2)
    assert "loop: “Third” comes after this one" in filling.problem(swept(first))
    assert set(chain.contest_stages(Tournament.objects.get(pk=second.pk))) == {first, second, third}


def test_entrants_of_its_own_are_not_lost_to_a_previous_stage(cast):
    heats, other = cast.tournament(2), cast.tournament(2, start=False)
    with pytest.raises(RefusedError, match="entrants of its own"):
        edit(other, previous_id=heats.pk, advance=2)


def test_a_stage_that_is_unlinked_keeps_its_entrants_and_takes_others(cast):
    final = stage_after(cast, cast.play(cast.tournament(3), judge=newer_wins))
    guest = cast.version("guest")
    with pytest.raises(RefusedError, match="none can be added"):
        entries.add_versions(final, [guest])
    with pytest.raises(RefusedError, match="next in line"):
        entries.withdraw(final.entries.first(), by_organiser=True)

    entries.add_versions(edit(final, previous_id=None, advance=None), [guest])
    assert listed(swept(final)) == ["bot-3", "bot-2", "guest"]


@pytest.mark.parametrize(("same_versions", "number"), [(False, 3), (True, 2)])
def test_a_stage_is_run_again_from_the_same_previous_one(cast, same_versions, number):
    heats = cast.play(cast.tournament(3))
    final = stage_after(cast, heats, keeps_versions=False, starts_after_previous=True)
    cast.version("bot-1")
    cast.play(swept(final))
    cast.version("bot-1")

    copy = swept(setting_up.copy_tournament(final, cast.organiser.pk, same_versions=same_versions))

    assert (copy.previous, copy.status, listed(copy)) == (heats, "open", ["bot-1", "bot-2"])
    assert versions(starting.start(copy))[0].number == number


def test_seeding_follows_the_ratings_or_the_list(cast):
    weak, middle, strong = field = [cast.version() for _ in range(3)]
    cast.play(cast.tournament(field), judge=newer_wins)

    assert versions(cast.tournament(field)) == [strong, middle, weak]
    assert versions(cast.tournament(field, seeding=" Listed")) == field
    gauntlet = cast.tournament(field, format="gauntlet", seeding="rating")
    assert versions(gauntlet) == [weak, strong, middle]
    upset = cast.play(cast.tournament(field, rated=False))
    assert versions(starting.start(stage_after(cast, upset, seeding="rating"))) == [middle, weak]


def test_sources_are_never_required_of_authors_who_were_not_told(cast):
    heats = cast.tournament(2, start=False)
    with pytest.raises(RefusedError, match="cannot become required"):
        edit(heats, requires_sources=True)
    with pytest.raises(RefusedError, match="were not told"):
        stage_after(cast, heats, requires_sources=True)
    with pytest.raises(RefusedError, match="only its author can enter"):
        cast.tournament(2, requires_sources=True)

    told = cast.tournament([], start=False, admission="public", requires_sources=True)
    assert stage_after(cast, told, requires_sources=True).requires_sources
