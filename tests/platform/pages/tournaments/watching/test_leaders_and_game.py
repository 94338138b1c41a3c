import json
import re

import pytest
import segno
from django.core.cache import caches

from aloka_tournaments.events import life_cycle, revealing
from aloka_tournaments.events.standings import ranked_entries
from aloka_tournaments.formats import FORMATS
from aloka_tournaments.matches import results
from aloka_tournaments.models import Game
from tests.support.event_pages import read, url
from tests.support.people import client_of
from tests.support.replays import publish


@pytest.fixture(autouse=True)
def no_live_games():
    yield
    caches["shared"].clear()


def board_of(client, tournament):
    slot = read(client, tournament).one("#featured").attributes
    first = slot["data-games"].split()[0]
    return read(client, f"{slot['data-address']}?{first}&seen=0").one(".showcase")


def playlist(client, tournament, path=""):
    return read(client, tournament, path).one("#featured").attributes["data-games"].split()


def named(game):
    return f"match={game.match_id}&game={game.number}"


def moves_on(board):
    return [frame["move"] for frame in json.loads(board.one("#frames").text)[1:]]


def newer_wins(south, north):
    return "S" if south.pk > north.pk else "N"


@pytest.mark.parametrize("format", FORMATS)
def test_who_is_winning_comes_first_and_then_a_game_of_the_winners(cast, client, format):
    tournament = cast.tournament(4, format=format)
    assert "No result yet" in read(client, tournament).one("#leaders").text

    page = read(client, cast.play(tournament, matches=1, judge=newer_wins))
    leader = next(line for line in ranked_entries(tournament) if not line.standing.eliminated)
    assert page.one("#leaders").texts(".name")[0] == leader.entry.bot.name
    order = [part.attributes.get("id") for part in page.all("section")]
    assert order[:3] == ["leaders", "featured", "summary"]
    assert "round" not in order[: order.index("standings")]

    cast.play(tournament, judge=newer_wins)
    winner = ranked_entries(tournament)[0].entry.bot.name
    outcome = board_of(client, tournament).one(".commentary").attributes["data-outcome"]
    assert outcome.startswith(f"{winner} wins")


def test_a_knockout_leads_with_those_who_are_still_in(cast, client):
    cup = cast.play(cast.tournament(4, format="single-elimination"), matches=2)

    leaders = read(client, cup).one("#leaders")

    assert leaders.texts("h2") == ["Still in: 2"]
    assert leaders.texts("li") == ["bot-1 owner 1 match won", "bot-2 owner 1 match won"]


def test_the_board_follows_the_match_in_play_until_its_game_is_stored(cast, client):
    tournament = cast.tournament(4)
    assert board_of(client, tournament).attributes["data-phase"] == "waiting"

    match = tournament.matches.filter(state="queued").latest("pk")
    claim = cast.claim(match)
    publish(match, 1, ["A", "a"], first_is_south=False)
    board = board_of(client, tournament)
    assert (board.attributes["data-phase"], moves_on(board)) == ("live", ["A", "a"])
    assert board.texts(".name") == [match.first.bot.name, match.second.bot.name]

    again = url(tournament, "game/?{data-game}&seen={data-seen}".format(**board.attributes))
    assert client.get(again).status_code == 204
    publish(match, 1, ["A", "a", "B"], first_is_south=False)
    assert moves_on(read(client, again)) == ["A", "a", "B"]
    publish(match, 2, ["C"])
    assert moves_on(read(client, again)) == ["C"]

    results.store_games(claim, cast.games(claim.job))
    assert moves_on(read(client, again)) == Game.objects.get(number=1).moves.split()


def test_the_board_has_games_to_move_on_to_and_no_forfeit_among_them(cast, client):
    forfeit = {"moves": ["A", "a"], "reason": "crash"}
    tournament = cast.play(cast.tournament(4), matches=1, **forfeit)
    forfeits = [named(game) for game in tournament.games.all()]
    assert len(playlist(client, tournament)) == 1
    assert "data-dull" in board_of(client, tournament).attributes

    cast.play(tournament, matches=2)

    good = {named(game) for game in tournament.games.all()} - set(forfeits)
    assert set(playlist(client, tournament)) == good
    assert playlist(client, tournament, "projector/") == playlist(client, tournament)
    assert "data-dull" not in board_of(client, tournament).attributes


def test_the_board_shows_nothing_of_a_hidden_match_even_to_a_manager(cast):
    cup = cast.play(cast.tournament(4, format="single-elimination", hidden=True), matches=2)
    manager = client_of(cast.organiser)
    assert read(manager, cup).all("#featured") == []

    shown = revealing.next_to_reveal(cup)
    revealing.reveal_match(cup, shown)

    assert set(playlist(manager, cup)) == {named(game) for game in shown.games.all()}


def test_the_projectors_qr_code_holds_the_join_code_only_for_a_manager(cast, client):
    tournament = cast.tournament(2, admission="code", start=False)

    def qr_code(query):
        code = segno.make_qr(f"http://testserver{url(tournament, query)}", error="m")
        return re.search(r' d="([^"]+)"', code.svg_inline())[1]

    secret = qr_code(f"?code={tournament.join_code}")
    for_a_manager = client_of(cast.organiser).get(url(tournament, "projector/")).text
    for_a_visitor = client.get(url(tournament, "projector/")).text

    assert secret in for_a_manager
    assert qr_code("") in for_a_visitor
    assert secret not in for_a_visitor
    assert tournament.join_code not in for_a_visitor


def test_a_tournament_that_was_cancelled_before_any_game_has_no_board(cast, client):
    tournament = cast.tournament(2)
    life_cycle.cancel(tournament)

    assert read(client, tournament).all("#featured") == []


@pytest.mark.parametrize("query", ["", "match=x&game=-1", "match={other}&game=1"])
def test_only_the_tournaments_own_games_are_on_its_board(cast, client, query):
    tournament, other = cast.tournament(2), cast.play(cast.tournament(2))

    path = "game/?" + query.format(other=other.matches.get().pk)

    assert client.get(url(tournament, path)).status_code == 404
