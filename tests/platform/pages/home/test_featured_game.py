import pytest
from playwright.sync_api import expect

from aloka.demo.first_game import FirstGame
from aloka.demo.populate import ensure_demo
from aloka.pages.home.drama import drama
from aloka_tournaments.analysis.requests import stored_analysis
from aloka_tournaments.bots.house import ensure_house_bots
from aloka_tournaments.models import Analysis, Game, Tally
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.event_pages import read
from tests.support.players import random_game
from tests.support.replays import store
from tests.support.reviews import analyse, made_up


@pytest.fixture
def demo(db):
    ensure_house_bots()
    ensure_demo(["python"])
    return Analysis.objects.get().game


def test_the_demo_opens_on_its_analysed_game_before_any_worker_runs(demo, client):
    analysis, record = stored_analysis(demo), demo.record()
    assert [move.move for move in analysis.moves] == record.moves
    assert record.states()[-1].result == record.result
    assert record == FirstGame.read().pair[demo.number - 1].record

    story = read(client, "/").one(".turning-story")

    assert f"turned at move {analysis.turning_point + 1}" in story.text
    assert read(client, story.one("a").attributes["href"]).all(".chance-chart")
    assert not Tally.objects.exists()


def test_one_blunder_of_the_losers_makes_a_better_game_than_several():
    record = random_game("awale", 1)
    turn = 31 if record.result == "N" else 32

    def merit(*blunders):
        return drama(record, made_up(record, dict.fromkeys(blunders, ("A",))))

    assert merit(turn) > merit(turn - 16) > 0
    assert merit(turn) > merit(turn, turn + 1, turn + 2) > 0
    assert merit() == merit(turn + 1) == merit(turn - 28) == 0


def test_an_analysed_game_with_a_turning_point_goes_before_newer_ones(cast, client):
    record = random_game("awale", 1)
    good, dull = store(cast, record), store(cast, random_game("awale", 2))
    analyse(cast, good, made_up(record, {31 if record.result == "N" else 32: ["A"]}))
    analyse(cast, dull, made_up(dull.record()))

    assert client.get("/").context["game"] == good != Game.objects.latest("pk")


def test_the_front_page_outlives_the_game_that_it_has_chosen(cast, client):
    record = random_game("awale", 1)
    game = store(cast, record)
    analyse(cast, game, made_up(record, {31 if record.result == "N" else 32: ["A"]}))
    assert client.get("/").context["game"] == game

    game.delete()  # As when a worker's key is voided.

    assert client.get("/").status_code == 200


@pytest.mark.slow
def test_the_chances_follow_the_game_to_its_turning_point(live_server, demo, new_page):
    analysis = stored_analysis(demo)
    page = new_page(base_url=live_server.url, viewport=PHONE)
    page.goto("/")

    after = analysis.moves[analysis.turning_point].chance
    expect(page.locator(".balance progress")).to_have_js_property("value", after)
    assert_fits(page)
    assert_accessible(page)
