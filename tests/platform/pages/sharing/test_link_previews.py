import io
import re
from html import unescape

import pytest
from PIL import Image, ImageChops

from aloka.pages.board.picture import board_png
from aloka_tournaments.models import Game
from tests.support.replays import played, store


def preview(client, path, **headers):
    tags = re.findall(r'property="og:(\S+)" content="([^"]*)"', client.get(path, **headers).text)
    return {name: unescape(value) for name, value in tags}


def picture(client, path):
    answer = client.get(path)
    assert answer["Content-Type"] == "image/png"
    return answer.content


def test_each_link_has_a_title_and_a_picture_that_exists(cast, client):
    game = store(cast, played("awale", list("AaBb")), names=("Ama", "Kofi"), name='The "A" & Cup')
    expected = [
        (game, "Ama – Kofi", "Awalé · Kofi wins"),
        (game.match, "Ama – Kofi", 'Awalé · The "A" & Cup'),
        (game.tournament, 'The "A" & Cup', "Awalé"),
        (game.south_bot, "Ama", "A program that plays Awalé. See its rating and its games."),
    ]
    for thing, title, description in expected:
        tags = preview(client, thing.get_absolute_url() + "?code=SECRET")

        assert (tags["title"], tags["description"]) == (title, description)
        assert tags["url"] == f"http://testserver{thing.get_absolute_url()}"
        size = Image.open(io.BytesIO(picture(client, tags["image"]))).size
        assert size == (int(tags["image:width"]), int(tags["image:height"]))


def test_a_link_to_a_move_shows_that_position(cast, client):
    game = store(cast, played("awale", list("AaBb")))
    image = preview(client, f"{game.get_absolute_url()}?move=1")["image"]

    assert picture(client, image) == board_png("oware", (0, 5, 5, 5, 5, *[4] * 7), (0, 0))
    last = picture(client, f"/games/{game.pk}/board.png")
    assert last == picture(client, f"/games/{game.pk}/board.png?move=999") != picture(client, image)


def test_no_visitor_chooses_the_address_in_the_page_that_all_share(cast, client, settings):
    page = cast.tournament(2).get_absolute_url()
    assert preview(client, page, HTTP_HOST="one.example")["url"] == f"http://one.example{page}"
    assert "one.example" not in client.get(page, HTTP_HOST="two.example").text

    settings.ALOKA_URL = "https://arena.example"
    assert preview(client, page, HTTP_HOST="localhost")["url"] == f"https://arena.example{page}"


def test_the_picture_of_a_hidden_final_shows_none_of_its_games(cast, client):
    final = cast.play(cast.tournament(2, ruleset="mweso", hidden=True))

    assert client.get(f"/games/{Game.objects.first().pk}/board.png").status_code == 404
    assert picture(client, f"/tournaments/{final.pk}/board.png") == picture(
        client, "/learn/rules/mweso/board.png"
    )


@pytest.mark.parametrize(("board", "pits"), [("oware", 12), ("mweso", 32)])
def test_souths_first_pit_is_drawn_at_the_bottom_left(board, pits):
    empty, full = (
        Image.open(io.BytesIO(board_png(board, (seeds, *[0] * (pits - 1)), (0, 0))))
        for seeds in (0, 64)
    )
    left, top, right, _bottom = ImageChops.difference(empty, full).getbbox()
    assert right < 400 and top > 315 and right - left > 60
