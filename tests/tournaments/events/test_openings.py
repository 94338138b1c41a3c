from dataclasses import replace

import pytest

from aloka_engines.referee.lines import shuffle_lines
from aloka_tournaments.champion import books
from aloka_tournaments.champion.books import book
from aloka_tournaments.events import setting_up, starting
from aloka_tournaments.events.terms import Terms
from aloka_tournaments.ladder import refitting
from aloka_tournaments.ladder.time_controls import ladder_openings
from aloka_tournaments.matches import challenges, slices
from aloka_tournaments.models import Match, OpeningList
from aloka_tournaments.refusals import RefusedError
from tests.support.cast import always_draw

LINES = [("A", "a"), ("B", "b"), ("F", "f", "B")]
FROM_A_FILE = Terms("Cup", openings="file", games_per_match=10)


def settings_of(cast, match):
    if piece := cast.next_slice(match):
        return slices.draw_up_slice(cast.claim(piece)).settings
    return slices.draw_up(cast.claim(match)).settings


def test_an_order_holds_only_the_lines_of_the_book_that_its_match_will_play(cast):
    match = cast.tournament(2, ruleset="omweso", openings="book", games_per_match=6).matches.get()
    given = settings_of(cast, match)
    assert given.lines == shuffle_lines("omweso", book("omweso"), match.seed)[:3]
    assert given.opening_plies is None


def test_a_running_tournament_keeps_its_book_when_a_release_changes_it(cast, monkeypatch):
    mine, theirs = cast.version(), cast.version(owner=cast.other)
    match = cast.tournament([mine, theirs], openings="book").matches.get()
    friendly = challenges.challenge(cast.owner.pk, mine, theirs, 2)
    Match.objects.filter(pk=friendly.pk).update(openings="book")
    monkeypatch.setattr(slices, "book", lambda _ruleset: [("A",)])

    assert settings_of(cast, match).lines == shuffle_lines("awale", book("awale"), match.seed)[:1]
    assert settings_of(cast, friendly).lines == (("A",),)


def test_a_level_knockout_match_goes_on_with_a_new_line(cast):
    match = cast.tournament(2, format="single-elimination", openings="book").matches.get()
    cast.play_slice(match, judge=always_draw)
    assert settings_of(cast, match).lines == shuffle_lines("awale", book("awale"), match.seed)[:2]


@pytest.mark.parametrize(
    ("plies", "with_codingame"), [(None, ("random", 0)), (6, ("book", 6))], ids=["usual", "asked"]
)
def test_a_codingame_bot_gets_the_book_only_if_plies_are_asked_for(cast, plies, with_codingame):
    dialects = ("codingame", "aloka", "aloka")
    versions = [cast.version(ruleset="abapa-cg", dialect=name) for name in dialects]
    terms = {"ruleset": "abapa-cg", "openings": "book", "opening_plies": plies}
    matches = cast.play(cast.tournament(versions, **terms)).matches.exclude(second=None)
    played = sorted(matches.values_list("openings", "opening_plies"))
    assert played == [("book", plies), with_codingame, with_codingame]


def test_a_files_lines_stay_through_a_copy_and_an_edit(cast):
    first = setting_up.create_tournament(None, FROM_A_FILE, [cast.version(), cast.version()], LINES)
    copy = setting_up.copy_tournament(first, None)
    setting_up.edit_tournament(first, replace(FROM_A_FILE, openings="book"))
    copy = starting.start(setting_up.edit_tournament(copy, replace(FROM_A_FILE, name="Again")))

    assert sorted(settings_of(cast, copy.matches.get()).lines) == LINES
    assert OpeningList.objects.get().tournament == copy


def test_a_file_cannot_be_chosen_without_lines_of_that_ruleset(cast):
    terms = replace(FROM_A_FILE, admission="public")
    with pytest.raises(RefusedError, match="Choose from random, book"):
        setting_up.create_tournament(None, terms)
    tournament = setting_up.create_tournament(None, terms, lines=LINES)
    with pytest.raises(RefusedError, match="Choose from random, book"):
        setting_up.edit_tournament(tournament, replace(terms, ruleset="mweso"))


@pytest.mark.parametrize(("ruleset", "openings"), [("awale", "random"), ("omweso", "book")])
def test_the_ladder_and_challenges_take_their_rulesets_openings(cast, settings, ruleset, openings):
    settings.ALOKA_LADDER, settings.ALOKA_LADDER_OPENINGS_BY_RULESET = True, {"omweso": "book"}
    mine, theirs = cast.version(ruleset=ruleset), cast.version(ruleset=ruleset, owner=cast.other)
    refitting.refit(ruleset)
    challenges.challenge(cast.owner.pk, mine, theirs, 2)

    played = set(Match.objects.values_list("kind", "openings"))
    assert played == {("ladder", openings), ("challenge", openings)}


def test_a_ruleset_without_a_book_is_refused_one_and_keeps_a_random_ladder(
    cast, settings, monkeypatch, tmp_path
):
    monkeypatch.setattr(books, "FOLDER", tmp_path)
    book.cache_clear()
    settings.ALOKA_LADDER_OPENINGS = "book"
    with pytest.raises(RefusedError, match="has no book"):
        setting_up.create_tournament(None, Terms("Cup", admission="public", openings="book"))
    assert ladder_openings("awale") == "random"
