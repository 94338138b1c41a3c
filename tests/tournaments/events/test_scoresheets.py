import random

import pytest

from aloka_tournaments.events import hiding, revealing, scoresheets, standings
from aloka_tournaments.events.entrants import disqualifying, reinstating
from aloka_tournaments.events.format_values import field_of, meetings_of
from aloka_tournaments.events.score_grid import ScoreGrid
from aloka_tournaments.formats import FORMATS, Field
from aloka_tournaments.formats.groups import rank_across_groups
from aloka_tournaments.formats.round_robin import rank_round_robin
from aloka_tournaments.jobs import sweep
from aloka_tournaments.models import Entry, Match, Scoresheet

ROUND_ROBIN = FORMATS["round-robin"]


@pytest.fixture
def small_sheets(monkeypatch):
    monkeypatch.setattr(scoresheets, "MATCHES_BEFORE_A_SHEET", 2)
    monkeypatch.setattr(scoresheets, "MOST_ADDED_AT_ONCE", 7)
    monkeypatch.setattr(scoresheets, "MOST_GAPS", 3)


def test_a_grid_ranks_any_round_robin_as_its_meetings_do():
    chance = random.Random(1)
    for _ in range(200):
        size, games = chance.randint(2, 14), chance.choice([2, 2, 4, 100_000])
        everyone = Field(size, groups=chance.choice([None, 2, 3]), games_per_match=games)
        grid, meetings = ScoreGrid(size), []
        for pairing in ROUND_ROBIN.next_pairings(everyone, []):
            if chance.random() < 0.8:
                points = chance.randint(0, 2 * games) / 2
                meetings.append(ROUND_ROBIN.conclude(pairing, (points, games - points)))
                grid.add(meetings[-1])
        gone = frozenset(chance.sample(range(size), chance.randint(0, 2)))
        field = Field(size, groups=everyone.groups, games_per_match=games, withdrawn=gone)

        grid = ScoreGrid(size, grid.pack())
        grid.strike_out(gone)
        table = rank_across_groups(field, rank_round_robin(field, *grid.add_up()))
        assert table == ROUND_ROBIN.standings(field, meetings)


@pytest.mark.parametrize("terms", [{}, {"groups": 2}, {"hidden": True}])
def test_standings_from_a_sheet_are_the_plain_ones_whatever_happens(cast, small_sheets, terms):
    chance, from_a_sheet = random.Random(2), 0
    tournament = cast.tournament(10 if "groups" in terms else 7, **terms)
    entry = tournament.entries.get(seed=2)

    def judge(south, north):
        return chance.choice(["S", "N", "draw"])

    for step in range(100):
        queued = list(tournament.matches.filter(state="queued").order_by("pk"))
        if step == 6:
            disqualifying.disqualify(entry, "A copy.")
        elif step == 12:
            reinstating.reinstate(Entry.objects.get(pk=entry.pk), "It was not.")
        elif step % 8 == 7 and tournament.hidden:
            revealing.reveal(tournament, step // 4)
        elif queued:
            cast.play_slice(chance.choice(queued), judge=judge)
        else:
            break
        tournament.refresh_from_db()
        if step % 2:
            scoresheets.catch_up(tournament)
        for view in {False: tournament, tournament.hidden: hiding.with_hidden(tournament)}.values():
            field = field_of(view)
            assert standings.ranked_seeds(view) == ROUND_ROBIN.standings(field, meetings_of(view))
            from_a_sheet += scoresheets.standings(view, field) is not None

    assert step > 20 and from_a_sheet > 12


def test_the_sweep_makes_a_sheet_and_standings_then_read_only_later_matches(cast, small_sheets):
    tournament = cast.play(cast.tournament(5), matches=6)
    table = standings.ranked_seeds(tournament)
    assert not Scoresheet.objects.exists()
    sweep.sweep()

    Match.objects.filter(state="done").update(first_points=0, second_points=0)
    assert standings.ranked_seeds(tournament) == table
    scoresheets.forget(tournament)
    assert not any(each.points for each in standings.ranked_seeds(tournament))
