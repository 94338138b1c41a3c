import pytest
from django.urls import reverse

from aloka_engines.records.reading import read_records
from tests.support.players import random_game
from tests.support.replays import played, store


@pytest.mark.parametrize(
    ("result", "headline", "words"),
    [("N", "bee wins", "found it clearly decided."), ("draw", "A draw", "found it level")],
)
def test_the_page_says_why_the_game_stopped(cast, client, result, headline, words):
    record = played("awale", ["F"], result=result, reason="adjudicated", detail="In English")
    text = client.get(store(cast, record, names=("ant", "bee")).get_absolute_url()).text
    assert headline in text
    assert words in text
    assert "In English" not in text


def test_a_certain_result_is_not_called_an_opinion(cast, client):
    whole = random_game("awale", 1)
    count = next(n for n, state in enumerate(whole.states()) if state.certain_result)
    record = played("awale", whole.moves[:count], result=whole.result, reason="adjudicated")
    assert "more than half of the seeds" in client.get(store(cast, record).get_absolute_url()).text


def test_lists_downloads_and_the_api_keep_the_reason(cast, client):
    game = store(cast, played("awale", ["F"], reason="adjudicated"))
    link = f'href="/games/{game.pk}/"'
    assert link in client.get("/games/?reason=adjudicated").text
    assert link not in client.get("/games/?reason=rules").text
    assert link in client.get("/games/").text
    assert "arbitrée" in client.get("/games/", headers={"Accept-Language": "fr"}).text
    for path in (f"/api/v1/games/{game.pk}", reverse("game-ogn", args=[game.pk])):
        (read,) = read_records(client.get(path).getvalue())
        assert (read.result, read.reason) == ("N", "adjudicated")
