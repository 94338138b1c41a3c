"""Disqualifying and reinstating: before, during and after a tournament."""

from datetime import timedelta

import pytest
from django.utils import timezone

from aloka_tournaments.bots.deleting import delete_bot
from aloka_tournaments.events import life_cycle, revealing, starting
from aloka_tournaments.events.entrants import entries
from aloka_tournaments.events.entrants.disqualifying import disqualify, later_entries
from aloka_tournaments.events.entrants.reinstating import plan_undoing, reinstate
from aloka_tournaments.events.standings import ranked_seeds
from aloka_tournaments.formats import FORMATS
from aloka_tournaments.jobs.leases import ClaimLostError
from aloka_tournaments.matches import results
from aloka_tournaments.models import Entry, FirstRanking, Match, Tournament
from aloka_tournaments.refusals import RefusedError


def seeded(tournament, seed):
    return Entry.objects.get(tournament=tournament, seed=seed)


def order(tournament):
    return [line.entrant for line in ranked_seeds(Tournament.objects.get(pk=tournament.pk))]


def stored(tournament):
    return list(tournament.entries.order_by("seed").values_list("standing", flat=True))


def outcome(tournament):
    columns = ("section", "round", "slot", "first_seed", "second_seed", "is_walkover")
    matches = sorted(tournament.matches.values_list(*columns, "first_points", "second_points"))
    return matches, stored(tournament), tournament.matches_played, tournament.games_played


@pytest.mark.parametrize("format", FORMATS)
def test_after_the_end_the_winner_falls_last_and_comes_back_to_the_same_ranking(cast, format):
    tournament = cast.play(cast.tournament(4, format=format))
    before, (winner, second, *rest) = stored(tournament), order(tournament)

    disqualify(seeded(tournament, winner), "Copied")
    assert order(tournament) == [second, *rest, winner]
    disqualify(seeded(tournament, second))
    reinstate(seeded(tournament, winner))
    assert order(tournament) == [winner, *rest, second]
    reinstate(seeded(tournament, second))

    assert stored(tournament) == before
    assert not FirstRanking.objects.exists()


def test_a_round_robin_strikes_out_the_matches_of_the_disqualified(cast):
    tournament = cast.play(cast.tournament(3))
    disqualify(seeded(tournament, 2))
    assert [row["points"] for row in stored(tournament)] == [2, 0, 0]


def test_what_an_earlier_release_stored_keeps_its_order(cast):
    tournament = cast.play(cast.tournament(4, format="single-elimination"))
    for entry in tournament.entries.all():
        row = {k: v for k, v in entry.standing.items() if k not in ("group", "place")}
        entry.standing = row | {"rank": {3: 4, 4: 3}.get(row["rank"], row["rank"])}
        entry.save()
    before, (winner, *others) = stored(tournament), order(tournament)

    disqualify(seeded(tournament, winner))
    assert order(tournament) == [*others, winner]
    reinstate(seeded(tournament, winner))
    assert stored(tournament) == before


@pytest.mark.slow
@pytest.mark.parametrize("format", FORMATS)
def test_a_mistake_that_is_undone_at_once_leaves_no_trace_in_the_results(cast, format):
    field = [cast.version() for _ in range(4)]
    terms = {"format": format, "games_per_match": 4, "rated": False}
    undisturbed = cast.play(cast.tournament(field, **terms))
    tournament = cast.tournament(field, **terms)
    half_played = tournament.matches.filter(state="queued").earliest("pk")
    cast.play_slice(half_played, pairs=1)
    entry = seeded(tournament, half_played.second_seed)

    disqualify(entry)
    assert tournament.matches.get(pk=half_played.pk).is_walkover
    reinstate(entry)

    assert outcome(cast.play(tournament)) == outcome(undisturbed)


def test_a_round_robin_plays_the_rounds_that_were_stored_without_the_entrant(cast):
    tournament = cast.tournament(6)
    disqualify(entry := seeded(tournament, 0))
    cast.play(tournament, matches=8)
    assert tournament.matches.count() < 15

    reinstate(entry)
    cast.play(tournament)

    assert (tournament.status, tournament.matches_played, tournament.games_played) == (
        "finished",
        15,
        30,
    )
    assert order(tournament)[0] == 0


def test_a_walkover_stands_once_the_next_match_has_a_game(cast):
    tournament = cast.tournament(4, format="single-elimination", games_per_match=4)
    disqualify(entry := seeded(tournament, 0))
    cast.play(tournament, matches=1)
    final = tournament.matches.get(round=2)
    assert plan_undoing(entry).paired_again == [final]

    cast.play_slice(final, pairs=1)
    assert len(plan_undoing(entry).lost_for_good) == 1
    reinstate(entry)

    assert order(cast.play(tournament))[:2] == [1, 3]
    assert not any(row["withdrawn"] for row in stored(tournament))


def test_a_worker_stores_nothing_for_a_match_that_is_paired_again(cast):
    tournament = cast.tournament(4, format="single-elimination")
    disqualify(entry := seeded(tournament, 0))
    cast.play(tournament, matches=1)
    claim = cast.claim(tournament.matches.get(round=2))
    games = cast.games(claim.job)

    reinstate(entry)

    with pytest.raises(ClaimLostError):
        results.store_games(claim, games)
    assert order(cast.play(tournament))[0] == 0


def test_an_opponent_who_is_out_too_gives_the_walkover_back(cast):
    tournament = life_cycle.pause(cast.tournament(4, format="single-elimination"))
    disqualify(seeded(tournament, 0))
    disqualify(seeded(tournament, 3))
    reinstate(seeded(tournament, 0))
    assert order(cast.play(life_cycle.resume(tournament)))[0] == 0


def test_in_a_hidden_tournament_no_public_count_moves(cast):
    tournament = cast.tournament(4, format="single-elimination", hidden=True)
    disqualify(entry := seeded(tournament, 0))
    tournament.refresh_from_db()
    assert (tournament.matches_played, tournament.shown_matches.count()) == (0, 0)

    reinstate(entry)
    cast.play(tournament)
    assert (tournament.status, tournament.matches_played) == ("running", 0)
    disqualify(entry)
    tournament = revealing.reveal(tournament)

    assert (tournament.status, tournament.matches_played) == ("finished", 3)
    assert not Match.objects.filter(is_walkover=True).exists()
    assert order(tournament)[-1] == 0


def test_before_the_start_its_author_cannot_come_back(cast):
    tournament = cast.tournament(2, start=False, admission="public")
    cheat = cast.version(owner=cast.other).bot
    disqualify(entry := entries.enter(tournament, cheat), "Copied")
    entries.withdraw(entry)
    with pytest.raises(RefusedError, match="reinstate it first"):
        entries.withdraw(entry, by_organiser=True)
    with pytest.raises(RefusedError, match="was disqualified"):
        entries.enter(tournament, cheat)
    delete_bot(cheat)
    with pytest.raises(RefusedError, match="was disqualified"):
        entries.enter(tournament, cast.version(owner=cast.other).bot)

    assert starting.start(tournament).size == 2
    with pytest.raises(RefusedError, match="started without"):
        reinstate(entry)


def test_to_be_out_at_the_deadline_lets_in_no_later_version(cast):
    deadline = timezone.now() + timedelta(hours=1)
    tournament = cast.tournament(2, start=False, admission="public", deadline=deadline)
    in_time = cast.version("Ant", owner=cast.other)
    disqualify(entry := entries.enter(tournament, in_time.bot))
    Tournament.objects.update(deadline=timezone.now())
    cast.version("Ant", owner=cast.other)

    reinstate(entry)

    assert starting.start(tournament).entries.get(bot=in_time.bot).version == in_time


def test_a_stage_that_has_not_started_is_filled_again_and_one_that_has_is_asked(cast):
    groups = cast.play(cast.tournament(4))
    final = cast.tournament([], start=False, previous_id=groups.pk, advance=2)

    def finalists():
        return sorted(final.entries.values_list("previous_seed", flat=True))

    disqualify(entry := seeded(groups, 0))
    assert finalists() == [1, 2]
    reinstate(entry)
    assert finalists() == [0, 1]

    cast.play(starting.start(final))
    disqualify(entry, "Copied", also_in=later_entries(entry, Entry.Status.ENTERED))
    assert (finalists(), order(final)) == ([0, 1], [1, 0])
    assert [line.reason for line in final.log.all()] == ["Copied"]
    reinstate(entry, also_in=later_entries(entry, Entry.Status.DISQUALIFIED))
    assert order(final) == [0, 1]


def test_a_reason_is_one_line_of_limited_length_and_a_refusal_changes_nothing(cast):
    tournament = cast.tournament(3)
    entry = seeded(tournament, 0)
    with pytest.raises(RefusedError, match="at most 300"):
        disqualify(entry, "x" * 301)
    with pytest.raises(RefusedError, match="not disqualified"):
        reinstate(entry)

    disqualify(entry, " Copied\r\n the champion\x07 ", by=cast.organiser.pk)
    disqualify(entry, "A second click")

    assert list(tournament.log.values_list("reason", "by")) == [
        ("Copied the champion", cast.organiser.pk)
    ]
