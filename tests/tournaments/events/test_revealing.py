"""A hidden tournament is played in advance. Its matches count as they are revealed."""

import pytest

from aloka_tournaments.bots import deleting, stopped_building
from aloka_tournaments.events import format_values, life_cycle, revealing
from aloka_tournaments.events.hiding import with_hidden
from aloka_tournaments.events.standings import ranked_seeds
from aloka_tournaments.jobs.sweep import sweep
from aloka_tournaments.ladder import recounting, refitting
from aloka_tournaments.models import Entry, Rating, RatingPoint, Scale, Tally, Tournament, Version
from aloka_tournaments.refusals import RefusedError

SHORT = {"moves": ["A", "a"]}


def hidden(cast, size=4, format="single-elimination", *, matches=None, **terms):
    tournament = cast.tournament(size, format=format, hidden=True, **terms)
    return cast.play(tournament, matches=matches, **SHORT)


def public_figures(tournament):
    row = Tournament.objects.get(pk=tournament.pk)
    return row.status, row.revision, row.matches_played, row.matches_planned, row.games_played


def rated_games():
    refitting.refit("awale")
    return sum(each.south_wins + each.draws + each.north_wins for each in Tally.objects.all())


def younger_wins(south, north):
    return "S" if south.pk > north.pk else "N"


def test_play_changes_nothing_in_its_row_and_its_managers_see_it_finished(cast):
    tournament = cast.tournament(4, format="single-elimination", hidden=True)
    before, ranks = public_figures(tournament), ranked_seeds(tournament)
    cast.play(tournament, matches=1, judge=younger_wins, **SHORT)
    assert (with_hidden(tournament).status, with_hidden(tournament).games_played) == ("running", 2)
    cast.play(tournament, judge=younger_wins, **SHORT)

    assert (public_figures(tournament), ranked_seeds(tournament)) == (before, ranks)
    whole = with_hidden(tournament)
    assert (whole.status, whole.matches_played, whole.games_played) == ("finished", 3, 6)
    assert ranked_seeds(whole)[0].entrant == 3


@pytest.mark.parametrize(
    ("format", "terms"),
    [
        ("single-elimination", {"third_place": True}),
        ("double-elimination", {}),
        ("swiss", {}),
        ("round-robin", {}),
        ("gauntlet", {}),
    ],
)
def test_match_by_match_each_pairing_follows_from_what_is_public(cast, format, terms):
    tournament = hidden(cast, 5, format, **terms)
    whole = with_hidden(tournament)
    final_ranks = ranked_seeds(whole)
    while match := revealing.next_to_reveal(tournament):
        assert tournament.status == "running"
        if "elimination" in format:
            place, slots = match.section, format_values.bracket_slots(tournament)
            (box,) = (each for each in slots if each.place == (place, match.round, match.slot))
            assert {side.entrant for side in box.sides} == {match.first_seed, match.second_seed}
        tournament = revealing.reveal_match(tournament, match)

    assert (tournament.status, ranked_seeds(tournament)) == ("finished", final_ranks)
    counts = whole.matches_played, whole.matches_planned, whole.games_played
    assert public_figures(tournament)[2:] == counts
    assert not tournament.matches.filter(is_hidden=True)


@pytest.mark.parametrize("format", ["single-elimination", "double-elimination", "swiss"])
def test_a_match_waits_for_those_that_decided_who_plays_it(cast, format):
    tournament = hidden(cast, 4, format)
    first, second, *_, last = tournament.matches.order_by("round", "pk")
    revealing.reveal_match(tournament, second)
    with pytest.raises(RefusedError, match="give away an earlier result"):
        revealing.reveal_match(tournament, last)

    assert list(tournament.shown_matches) == [second]
    assert revealing.next_to_reveal(tournament) == first


def test_the_third_place_is_in_the_finals_round_and_comes_before_it(cast):
    tournament = revealing.reveal(hidden(cast, third_place=True), 1)
    assert revealing.next_to_reveal(tournament).section == "third"
    assert revealing.reveal(tournament, 2).status == "finished"


def test_a_round_that_is_still_being_played_is_revealed_as_it_ends(cast):
    tournament = hidden(cast, matches=1)
    with pytest.raises(RefusedError, match="not finished"):
        revealing.reveal_match(tournament, tournament.matches.get(state="queued"))
    assert revealing.reveal(tournament, 1).matches_played == 1

    cast.play(tournament, **SHORT)
    sweep()
    tournament.refresh_from_db()
    assert (tournament.status, tournament.matches_played) == ("running", 2)


def test_games_are_rated_when_they_are_revealed_and_keep_their_ids(cast):
    tournament = cast.play(cast.tournament(4, format="single-elimination", hidden=True))
    ids = set(tournament.games.values_list("pk", flat=True))
    for rated in (False, True):  # A recount must not find them either.
        recounting.set_rated(tournament, rated)
    assert rated_games() == 0 and not Rating.objects.filter(games__gt=0)
    assert not RatingPoint.objects.filter(games__gt=0)

    for _ in range(2):
        revealing.reveal(tournament, 1)
        assert rated_games() == Scale.objects.get().games == 4
    tournament = revealing.reveal(tournament)
    assert rated_games() == 6 and set(tournament.shown_games.values_list("pk", flat=True)) == ids
    assert max(Rating.objects.values_list("games", flat=True)) == 4


def test_an_unrated_one_is_revealed_and_stays_unrated(cast):
    assert revealing.reveal(hidden(cast, rated=False)).games_played == 6
    assert rated_games() == 0


def test_a_large_one_is_revealed_in_batches(cast, monkeypatch):
    monkeypatch.setattr(revealing, "_MATCHES_IN_A_BATCH", 1)
    tournament = hidden(cast, 4, "round-robin")
    revealed = revealing.reveal(tournament)
    assert (revealed.status, revealed.revision - tournament.revision > 6) == ("finished", True)


def test_a_paused_one_can_be_revealed_and_a_cancelled_one_keeps_its_secrets(cast):
    tournament = revealing.reveal(life_cycle.pause(hidden(cast)), 1)
    tournament = life_cycle.cancel(tournament)
    with pytest.raises(RefusedError, match="stays hidden"):
        revealing.reveal(tournament)

    assert (tournament.games_played, rated_games()) == (4, 4)
    assert [each.won for each in ranked_seeds(tournament)] == [1, 1, 0, 0]
    assert ranked_seeds(with_hidden(tournament))[0].won == 2
    assert revealing.next_to_reveal(tournament) is None


def test_a_deleted_bots_hidden_results_stand_and_no_walkover_is_guessed(cast):
    tournament = hidden(cast)
    deleting.delete_bot(tournament.entries.get(seed=0).bot)
    final = format_values.bracket_slots(tournament)[-1]
    assert [side.entrant for side in final.sides] == [None, None]

    assert revealing.reveal(tournament).matches.get(round=2).winner.bot.is_deleted


def test_a_version_that_stops_building_loses_only_that_match_and_in_secret(cast):
    tournament = hidden(cast, matches=2)
    before, final = public_figures(tournament), tournament.matches.get(round=2)
    stopped_building.withdraw(final.first_id, "make: no rule", cast.claim(final).job)

    final.refresh_from_db()
    assert (final.is_walkover, final.winner_id) == (True, final.second_id)
    assert public_figures(tournament) == before
    assert final.first.status == Version.Status.READY
    assert not tournament.entries.exclude(status=Entry.Status.ENTERED)
    assert "stopped building" in tournament.faults.get().message
    assert revealing.reveal(tournament).matches_played == 3


@pytest.mark.parametrize(
    ("terms", "round", "cause"),
    [
        ({}, None, "not hidden"),
        ({"hidden": True, "start": False}, None, "has not started"),
        ({"hidden": True}, 0, "counted from 1"),
    ],
)
def test_a_refusal_names_its_cause(cast, terms, round, cause):
    with pytest.raises(RefusedError, match=cause):
        revealing.reveal(cast.tournament(2, **terms), round)
