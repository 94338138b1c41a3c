import json
from datetime import timedelta

import pytest
from django.db.models import F

from aloka_tournaments.events import life_cycle, revealing
from aloka_tournaments.events.ceremony import running_order
from aloka_tournaments.events.standings import ranked_entries
from aloka_tournaments.formats import FORMATS
from aloka_tournaments.jobs.sweep import sweep
from aloka_tournaments.models import Analysis, Ceremony
from tests.support.analyses import answer
from tests.support.ceremony import press
from tests.support.event_pages import parse, read, url
from tests.support.people import client_of


def played(cast, entrants=4, format="single-elimination", **terms):
    return cast.play(cast.tournament(entrants, format=format, hidden=True, **terms))


def post(client, tournament, seen, way="next"):
    return client.post(url(tournament, "ceremony/"), {"seen": seen, "way": way})


def revealed(tournament):
    return tournament.matches.filter(is_hidden=False, second__isnull=False).count()


def scenes_to_the_podium(tournament):
    scenes = [press(tournament).scene]
    while scenes[-1] != "podium":
        scenes.append(press(tournament).scene)
        assert len(scenes) < 100
    return scenes


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_is_shown_match_by_match_and_ends_on_its_podium(cast, client, format):
    tournament = played(cast, 3, format)
    matches = tournament.matches.exclude(second=None).count()

    assert scenes_to_the_podium(tournament) == ["bracket", "game", "result"] * matches + ["podium"]

    assert tournament.status == "finished"
    ranking = [line.entry.bot.name for line in ranked_entries(tournament)]
    page = read(client, tournament)
    assert page.one(".winners").texts(".name") == ranking
    assert "data-every" in page.one("#board").attributes
    assert press(tournament).scene == "podium"


@pytest.mark.parametrize("format", ["round-robin", "double-elimination"])
def test_a_large_round_is_revealed_at_once_with_one_game(cast, client, monkeypatch, format):
    monkeypatch.setattr(running_order, "MOST_OF_A_SMALL_EVENT", 1)
    monkeypatch.setattr(running_order, "MOST_OF_A_KNOCKOUT_ROUND", 1)
    tournament = played(cast, 4, format)

    assert (press(tournament, 2).scene, revealed(tournament)) == ("game", 0)
    assert (press(tournament).scene, revealed(tournament)) == ("result", 2)
    assert len(read(client, tournament, "projector/").one("#scene").all(".box")) == 1


def test_nothing_tells_the_result_while_the_deciding_game_plays(cast, client):
    cup = played(cast, 2)
    match = cup.matches.get()
    game = match.games.get(number=2)
    presenter = client_of(cast.organiser)

    assert read(client, cup).all("#scene") == []
    assert parse(post(presenter, cup, 0)).texts(".rival") == ["bot-1 owner", "bot-2 owner"]
    during = parse(post(presenter, cup, 1))

    for page in (during, read(presenter, cup, "projector/"), read(client, cup)):
        frames = json.loads(page.one("#frames").text)
        assert [frame["move"] for frame in frames[1:]] == game.moves.split()
        assert page.all(".won") == page.all("#featured") == []
    assert client.get(url(game)).status_code == client.get(url(match)).status_code == 404

    result = parse(post(presenter, cup, 2))
    assert result.one("#scene").one(".won").text == "2 bot-1 owner Winner"
    assert client.get(url(game)).status_code == 200


def test_the_deciding_game_is_a_win_on_the_board_of_the_matchs_winner(cast):
    cup = cast.tournament(2, format="single-elimination", hidden=True, games_per_match=6)
    match = cup.matches.get()
    results = iter("SS")
    cast.play_slice(match, pairs=1, judge=lambda south, north: next(results))
    cast.play_slice(match, pairs=2, reason="timeout")

    assert running_order.deciding_game(match.pk).number == 1


def test_a_press_on_an_old_screen_skips_no_step(cast):
    cup = played(cast)
    first, second = client_of(cast.organiser), client_of(cast.user("host", is_organiser=True))
    post(first, cup, 0)

    answers = [
        post(first, cup, 1),
        post(first, cup, 1),
        post(second, cup, 1),
        post(second, cup, "x"),
    ]

    assert {parse(each).one("#scene").attributes["data-scene"] for each in answers} == {"game"}
    assert revealed(cup) == 0


def test_going_back_hides_nothing_and_going_on_repeats_the_same_steps(cast, client):
    cup = played(cast)
    result = press(cup, 3)

    assert press(cup, 5, goes_back=True).scene == "bracket"
    page = read(client, cup, "projector/")
    assert page.one("#bracket").one(".won").texts(".name") == ["bot-1"]
    assert page.texts(".rival") == ["bot-1 owner", "bot-4 owner"]
    assert (press(cup, 2), revealed(cup)) == (result, 1)


def test_the_ceremony_goes_on_from_what_others_reveal_meanwhile(cast, client):
    cup = played(cast)
    game = press(cup, 2)

    revealing.reveal(cup, 1)

    assert press(cup) == game._replace(scene="result")
    press(cup)
    assert read(client, cup).one("#scene").one("h2").text == "Up next Final"
    revealing.reveal(cup)
    assert "Every result is known" in read(client, cup).one("#scene").text
    assert press(cup).scene == "podium"


def test_pages_return_to_normal_after_an_hour_and_the_next_press_resumes(cast, client):
    cup = played(cast)
    press(cup, 2)

    Ceremony.objects.update(shown_at=F("shown_at") - timedelta(minutes=61))

    assert read(client, cup).all("#scene") == []
    resumed = parse(post(client_of(cast.organiser), cup, 0))
    assert resumed.one("#scene").attributes["data-scene"] == "game"


def test_a_press_that_cannot_work_says_why(cast):
    presenter = client_of(cast.organiser)
    playing, cancelled = cast.tournament(2, hidden=True), played(cast, 2)
    press(playing)
    press(cancelled, 2)
    life_cycle.cancel(cancelled)

    for tournament, seen, why in [
        (cast.tournament(2), 0, "hidden results"),
        (cast.tournament(2, hidden=True, start=False), 0, "has started"),
        (playing, 1, "still being played"),
        (cancelled, 2, "cancelled"),
    ]:
        refusal = post(presenter, tournament, seen)
        assert (refusal.status_code, why in refusal.text) == (409, True), refusal.text
    assert revealed(cancelled) == 0
    assert read(presenter, cancelled, "projector/").all("#scene") == []


def test_the_deciding_games_are_analysed_in_advance_and_in_secret(cast, client):
    cup = cast.play(cast.tournament(4, format="single-elimination", hidden=True), matches=2)
    sweep()
    assert not Analysis.objects.exists()

    cast.play(cup)
    sweep()

    games = [running_order.deciding_game(match.pk) for match in cup.matches.order_by("pk")]
    assert [each.game for each in Analysis.objects.order_by("pk")] == games
    analysis = answer(cast, Analysis.objects.get(game=games[0]))
    assert client.get(f"/api/v1/games/{games[0].pk}/analysis").status_code == 404
    press(cup, 2)
    assert len(json.loads(read(client, cup).one("#judgements").text)) == len(analysis.moves) + 1
    press(cup, 3)
    unjudged = read(client, cup).one("#scene")
    assert (unjudged.all(".balance"), len(unjudged.all(".legend"))) == ([], 1)
