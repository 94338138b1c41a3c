"""What another site can put in a frame. `test_routes.py` shows that no other page can be framed."""

from html import unescape

import pytest

from aloka_tournaments.models import Game
from tests.support.event_pages import parse, read
from tests.support.people import client_of


def embed(thing, query=""):
    return f"/embed{thing.get_absolute_url()}{query}"


@pytest.fixture
def cup(cast):
    return cast.play(cast.tournament(4, format="single-elimination"), matches=2)


def test_an_embed_is_the_same_for_everybody_and_may_be_framed(cast, cup, client):
    organiser = client_of(cast.organiser)
    organiser.cookies.load({"theme": "dark", "django_language": "fr"})
    for path in (embed(cup), embed(cup.games.first()), "/embed/games/999/"):
        answer = organiser.get(path)

        assert answer.content == client.get(path).content
        assert not answer.cookies and "Cookie" not in answer["Vary"]
        assert "<form" not in answer.text and '<base target="_blank">' in answer.text
        assert "X-Frame-Options" not in answer
        assert "frame-ancestors" not in answer["Content-Security-Policy"]


def test_the_address_chooses_the_view_the_language_and_the_theme(cup, client):
    usual = read(client, embed(cup, "?view=&lang=xx&theme=%22"))
    assert usual.all("#bracket") and not usual.all("#standings")
    assert usual.one("html").attributes == {"lang": "en"}

    chosen = read(client, embed(cup, "?view=Standings&lang=FR-ca&theme=Dark"))
    assert chosen.one("#standings-title").text == "Classement" and not chosen.all("#bracket")
    assert chosen.one("html").attributes == {"lang": "fr", "data-theme": "dark"}


def test_a_tournament_with_no_bracket_shows_its_entrants_then_its_standings(cast, client):
    assert "bot-1" in read(client, embed(cast.tournament(2, start=False))).one("#board").text
    assert read(client, embed(cast.tournament(2), "?view=bracket")).all("#standings")


def test_a_poll_brings_only_news(cast, cup, client):
    poll = embed(cup, f"updates/?view=standings&seen={cup.revision}")
    assert client.get(poll).status_code == 204
    cast.play(cup)
    assert parse(client.get(poll)).one("#board").attributes["data-status"] == "finished"


def test_a_replay_opens_at_the_move_that_is_asked(cup, client):
    assert 'data-start="7"' in client.get(embed(cup.games.first(), "?move=7")).text


def test_a_hidden_final_is_hidden_in_a_frame_even_from_its_organiser(cast):
    final = cast.play(cast.tournament(2, format="single-elimination", hidden=True))
    organiser, game = client_of(cast.organiser), Game.objects.first()

    assert not read(organiser, embed(final)).all(".won")
    assert organiser.get(embed(game)).status_code == 404
    assert 'id="embed"' not in organiser.get(game.get_absolute_url()).text


def test_a_private_site_has_no_embeds(cast, cup, settings):
    settings.ALOKA_PRIVATE = True
    member = client_of(cast.owner)
    for path in (embed(cup), embed(cup, "updates/"), embed(cup.games.first())):
        answer = member.get(path)
        assert answer.status_code == 404 and "it is not public" in answer.text
    assert not read(member, cup).all("#embed")


def test_the_code_to_copy_keeps_a_name_as_text(cast, client):
    cup = cast.tournament(2, name='"><b>', format="single-elimination")
    bracket, standings = read(client, cup).one("#embed").texts("pre")

    address = f"http://testserver/embed/tournaments/{cup.pk}/?lang=en&view="
    assert f'src="{address}bracket"' in unescape(bracket)
    assert f'src="{address}standings"' in unescape(standings)
    assert 'title="&quot;&gt;&lt;b&gt;"' in bracket
