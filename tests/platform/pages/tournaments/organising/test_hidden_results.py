"""What the managers of a hidden tournament get. `test_leaks.py` has what others must not get."""

import json

import pytest
from django.test import Client
from playwright.sync_api import expect

from aloka.accounts.api_tokens import issue_token
from aloka_tournaments.clubs import life_cycle as clubs
from aloka_tournaments.clubs import members
from aloka_tournaments.events import setting_up, starting
from aloka_tournaments.events.terms import Terms
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.event_pages import act, read, url


@pytest.fixture
def final(cast):
    """Played to the end. `cast.other` helps with it."""
    tournament = cast.tournament(4, format="single-elimination", hidden=True)
    tournament.helpers.add(cast.other)
    return cast.play(tournament, moves=["A", "a"])


@pytest.fixture
def helper(cast):
    client = Client(headers={"Authorization": f"Bearer {issue_token(cast.other, 'test')}"})
    client.force_login(cast.other)
    return client


def reveal(client, tournament, body=None, query=""):
    address = f"/api/v1/tournaments/{tournament.pk}/reveal{query}"
    return client.post(address, body or "", content_type="application/json")


def test_a_helper_sees_it_all_and_reveals_it_with_the_buttons(final, helper, client):
    page = read(helper, final)
    assert page.one("#revealed").text == "Matches played: 3 of 3 · Revealed: 0"
    assert page.one("#board").texts(".note").count("hidden") == 3
    assert "Matches: 0 of 3" in read(client, final).text

    page = act(helper, final, "reveal/", match=page.one("#reveal-match").attributes["value"])
    assert page.one("#revealed").text.endswith("Revealed: 1")
    page = act(helper, final, "reveal/", round="1")
    assert not page.all("#reveal-round") and "Matches: 2 of 3" in read(client, final).text

    assert not act(helper, final, "reveal/", everything="").all("#revealing")
    assert read(client, final).one("#board").attributes["data-status"] == "finished"


def test_a_managers_polls_follow_the_hidden_play(cast, helper):
    tournament = cast.tournament(2, hidden=True)
    tournament.helpers.add(cast.other)
    seen = read(helper, tournament).one("#board").attributes["data-revision"]
    polls = [url(tournament, f"hidden/{part}/?seen={seen}") for part in ("updates", "controls")]
    assert [helper.get(poll).status_code for poll in polls] == [204, 204]

    cast.play(tournament, moves=["A", "a"])
    assert [helper.get(poll).status_code for poll in polls] == [200, 200]


@pytest.mark.parametrize("fields", [{}, {"round": "first"}, {"round": ""}])
def test_a_form_with_no_clear_choice_reveals_nothing(final, helper, fields):
    assert act(helper, final, "reveal/", **fields).one("#revealed").text.endswith("Revealed: 0")


def test_a_manager_gets_hidden_games_after_a_visitor_got_none(final, helper, client):
    def games(reader):
        response = reader.get(url(final, "games.json"))
        return len(json.loads(response.getvalue())), "hidden" in response["Content-Disposition"]

    assert [games(each) for each in (client, helper, client)] == [(0, False), (6, True), (0, False)]
    game = final.games.first()
    assert all(read(helper, each).all("#hidden-notice") for each in (game, game.match))


def test_the_api_gives_managers_all_and_others_what_is_revealed(final, helper, client):
    def seen_by(reader):
        event = reader.get(f"/api/v1/tournaments/{final.pk}").json()
        lists = (f"matches?tournament={final.pk}", f"games?tournament={final.pk}", "games")
        pages = [reader.get(f"/api/v1/{each}").json() for each in lists]
        assert all(page["count"] == len(page["items"]) for page in pages)
        return event["status"], event["matches_revealed"], *(page["count"] for page in pages)

    assert (seen_by(helper), seen_by(client)) == (("finished", 0, 3, 6, 6), ("running", 0, 0, 0, 0))
    assert reveal(helper, final, {"match": final.matches.earliest("pk").pk}).status_code == 200
    assert seen_by(client) == ("running", 1, 1, 2, 2)
    assert reveal(helper, final, {"round": 1}).json()["matches_revealed"] == 2
    assert reveal(helper, final).status_code == 200
    assert seen_by(helper) == seen_by(client) == ("finished", 3, 3, 6, 6)


def test_a_mistake_in_a_request_reveals_nothing(final, helper):
    last = final.matches.latest("pk").pk
    answers = [
        reveal(helper, final, {"rounds": 1}),
        reveal(helper, final, {"round": 0}),
        reveal(helper, final, {"round": 1, "match": last}),
        reveal(helper, final, {"match": last}),
        reveal(helper, final, query="?round=1"),
    ]
    assert all(400 <= each.status_code < 500 and each.json()["detail"] for each in answers)
    assert not final.shown_matches


def test_a_helper_of_a_private_clubs_event_must_be_a_member(cast, helper):
    club = clubs.create_club(cast.organiser.pk, "Class")
    field = [cast.version(), cast.version()]
    event = setting_up.create_tournament(None, Terms(name="Cup", hidden=True), field, club=club)
    event.helpers.add(cast.other)
    game = cast.play(starting.start(event), moves=["A", "a"]).games.first()
    assert (helper.get(url(game)).status_code, reveal(helper, event).status_code) == (404, 403)

    members.add_member(club, cast.other.pk)
    assert (helper.get(url(game)).status_code, reveal(helper, event).status_code) == (200, 200)


@pytest.mark.slow
def test_a_manager_watches_the_hidden_play_and_a_visitor_sees_only_the_reveal(cast, visit):
    tournament = cast.tournament(8, format="single-elimination", hidden=True)
    manager = visit(tournament, user=cast.organiser)
    visitor = visit(tournament, viewport=PHONE, locale="fr")
    cast.play(tournament, matches=6)
    expect(manager.locator("#revealed")).to_have_text("Matches played: 6 of 7 · Revealed: 0")
    expect(manager.locator("#bracket .won")).to_have_count(6)

    manager.on("dialog", lambda dialog: dialog.accept())
    manager.get_by_role("button", name="Reveal the round: Quarter-finals").click()
    expect(visitor.locator("#bracket .won")).to_have_count(4)
    for page in (manager, visitor):
        assert_accessible(page)
        assert_fits(page)
