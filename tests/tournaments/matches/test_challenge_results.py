import random
from itertools import cycle

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from aloka_tournaments.bots import deleting, managing, stopped_building
from aloka_tournaments.jobs import leases, queues, sweep
from aloka_tournaments.matches import challenge_results, challenges, slices
from aloka_tournaments.matches.totals import Totals, counted_games, totals_of
from aloka_tournaments.models import Game, GameLog, Match, SeenGame, Slice, Tally
from aloka_tournaments.ratings.comparison import STALE_PAIRS, PairCounter
from tests.support.cast import always_draw, older_wins
from tests.support.challenges import challenge_active, newer_wins, playing, queued, south_wins


def played(cast, match, **options):
    cast.play_slice(match, **options)
    match.refresh_from_db()
    return match


def active_version(match):
    match.first.bot.refresh_from_db()
    return match.first.bot.active_version


def assert_nothing_is_left():
    assert not Slice.objects.exists() and not SeenGame.objects.exists()


def test_a_slice_that_ends_early_waits_for_the_one_before(cast):
    match = challenge_active(cast)
    first, second = (playing(cast, piece, judge=newer_wins) for piece in queued(match))

    second()
    assert not Game.objects.exists()
    first()

    match.refresh_from_db()
    assert list(match.games.order_by("pk").values_list("number", flat=True)) == [1, 2, 3, 4]
    assert (match.first_points, GameLog.objects.count()) == (4, 8)


def test_it_stops_where_one_core_playing_in_order_would(cast):
    """Slices end in any order, and some hand pairs back. Some games repeat."""
    chance, script = random.Random(0), {}
    cast.worker.cores = cast.worker.slots = 4
    cast.worker.save()
    match = challenge_active(cast)
    for pair in range(400):
        lines = [[f"{chance.randrange(40)}"] for _seat in "SN"]
        script[pair] = [(line, chance.choice([0, 0.5, 1, 1])) for line in lines]

    while pieces := queued(match):
        claim = cast.claim(piece := chance.choice(pieces))
        pairs = range(piece.first_pair, piece.end_pair)[: chance.randint(1, 4)]
        games = cast.games(match, pairs=1) * len(pairs)
        games = [
            as_scripted(game, *script[pairs[number // 2]][number % 2])
            for number, game in enumerate(games)
        ]
        challenge_results.store(claim, games)
        Match.objects.update(slice_pairs=3)

    counter, needed = PairCounter(), 0
    while not match.sprt.verdict(counter.counts):
        counter.add(*((line[0], points) for line, points in script[needed]))
        needed += 1
    match.refresh_from_db()
    totals = totals_of(match)
    assert (match.state, match.pairs_played) == ("done", needed)
    assert (totals.counts, totals.repeats) == (counter.counts, counter.repeats)
    assert counter.repeats
    stored = match.games.order_by("number").values_list("moves", flat=True)
    assert list(stored) == [line[0] for pair in range(needed) for line, _points in script[pair]]
    assert_nothing_is_left()


def as_scripted(game, moves, points):
    south = points if game.first_is_south else 1 - points
    fields = game.record.to_dict() | {"moves": moves, "result": {1: "S", 0: "N"}.get(south, "draw")}
    return type(game)(**vars(game) | {"record": type(game.record)(**fields)})


def test_it_gives_up_when_games_only_repeat(cast):
    match = played(cast, challenge_active(cast, promote=True), judge=south_wins, moves=["A"])

    assert (match.state, match.pairs_played) == ("done", 1 + STALE_PAIRS)
    assert (match.winner, match.promotion) == (None, "not better")


def test_a_long_test_keeps_few_logs_and_totals_of_a_fixed_size(cast, settings, monkeypatch):
    settings.ALOKA_MAX_CHALLENGE_GAMES = 4
    monkeypatch.setattr(challenge_results, "_LOGGED_FORFEITS", 3)
    monkeypatch.setattr("aloka_tournaments.matches.totals._MOST_CHART_POINTS", 4)
    match, talk = challenge_active(cast, sprt="0,1"), {"judge": south_wins, "comments": ["Hm."]}

    def queries_for_a_pair():
        Match.objects.update(slice_pairs=1)
        store = playing(cast, queued(match)[0], pairs=1, **talk)
        with CaptureQueriesContext(connection) as queries:
            store()
        return [query["sql"] for query in queries]

    played(cast, match, pairs=8, **talk)
    played(cast, match, pairs=3, reason="crash", **talk)

    logged = [1, 2, 3, 4, 17, 18, 19]
    assert sorted(set(GameLog.objects.values_list("game__number", flat=True))) == logged
    assert sorted(match.games.exclude(comments="").values_list("number", flat=True)) == logged
    totals = totals_of(match)
    assert (totals.forfeits, totals.first_forfeit) == ([3, 3], 18)
    assert (len(totals.llrs), totals.llr_step) == (2, 4)
    settings.ALOKA_LADDER = False  # It looks for starved games.
    assert not [sql for sql in queries_for_a_pair() if 'FROM "tournaments_game"' in sql]


def test_adjudicated_games_are_no_forfeits_and_are_not_rated(cast):
    match = challenge_active(cast, adjudicate=True, promote=True)
    results = cycle([newer_wins] * 5 + [older_wins])
    played(cast, match, judge=lambda *seats: next(results)(*seats), reason="adjudicated")

    assert match.promotion == "promoted"
    assert not Tally.objects.exists() and not Game.objects.exclude(fingerprint=None).exists()


class TestPromotion:
    @pytest.mark.parametrize(
        ("terms", "judge", "promotion"),
        [
            ({}, newer_wins, "promoted"),
            ({}, older_wins, "not better"),
            ({"games": 4}, newer_wins, "not better"),
            ({"sprt": "-100,0"}, always_draw, "promoted"),
            ({"sprt": None, "games": 10}, newer_wins, "promoted"),
            ({"sprt": None, "games": 4}, newer_wins, "not better"),
        ],
    )
    def test_only_a_clear_win_promotes(self, cast, terms, judge, promotion):
        match = played(cast, challenge_active(cast, promote=True, **terms), judge=judge)

        assert match.promotion == promotion
        assert active_version(match) == (match.first if promotion == "promoted" else match.second)

    def test_it_must_be_asked_for(self, cast):
        match = played(cast, challenge_active(cast), judge=newer_wins)
        assert (match.winner, active_version(match)) == (match.first, match.second)

    def test_a_later_choice_by_the_owner_stands(self, cast):
        match = challenge_active(cast, promote=True)
        managing.activate(match.second)

        played(cast, match, judge=newer_wins)

        assert (match.promotion, active_version(match)) == ("overruled", match.second)

    @pytest.mark.parametrize(
        ("judge", "promotion"), [(older_wins, "forfeited"), (newer_wins, "promoted")]
    )
    def test_only_its_own_forfeit_blocks_it(self, cast, judge, promotion):
        match = challenge_active(cast, promote=True)
        played(cast, match, pairs=1, judge=judge, reason="timeout")
        played(cast, match, judge=newer_wins)

        assert (match.winner, match.promotion) == (match.first, promotion)
        assert (active_version(match) == match.first) == (promotion == "promoted")


@pytest.mark.parametrize(
    "end",
    [
        challenges.stop,
        lambda match: deleting.delete_bot(match.first.bot),
        lambda match: stopped_building.withdraw(match.second_id, "make: Error 1"),
    ],
    ids=["stopped", "deleted", "unbuildable"],
)
def test_one_that_is_ended_early_keeps_its_counted_games_and_takes_no_more(cast, end):
    match = played(cast, challenge_active(cast, promote=True), pairs=1, judge=newer_wins)
    Match.objects.update(slice_pairs=1)
    late, early = (playing(cast, piece, pairs=1, judge=newer_wins) for piece in queued(match))
    early()

    end(match)

    with pytest.raises(leases.ClaimLostError):
        late()
    sweep.sweep()
    match.refresh_from_db()
    assert (match.games.count(), match.promotion) == (2, "asked")
    assert_nothing_is_left()


@pytest.mark.parametrize("state", ["waiting", "queued", "running", "stalled"])
def test_one_that_an_earlier_release_began_goes_on(cast, state):
    match = played(cast, challenge_active(cast, 6, sprt=None), pairs=1, moves=["A"])
    for model in (Slice, SeenGame):
        model.objects.all().delete()
    Match.objects.update(state=state, token="old", totals=None, pairs_dealt=0, turn=0)

    sweep.sweep()
    assert leases.claim_job(Match, match.pk, "old") is None
    played(cast, match, moves=["A"])

    recounted = Totals()
    recounted.add(match, counted_games(match))
    assert (match.state, match.games.count(), recounted.repeats) == ("done", 6, 4)
    assert Totals(**match.totals) == recounted


def test_a_restored_test_is_not_played_as_a_whole_match(cast):
    match = challenge_active(cast)
    for model in (Match, Slice):
        queues.release(model)

    assert slices.draw_up(cast.claim(match)) is None
    assert played(cast, match, judge=newer_wins).state == "done"
